/* Holds the text reader against a plain split into words, under the rules of every puzzle. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_read(data, size, false);
}
