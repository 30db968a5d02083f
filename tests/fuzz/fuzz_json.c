/* Holds the JSON reader against jansson, under the rules of every puzzle. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_read(data, size, true);
}
