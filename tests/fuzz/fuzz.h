#ifndef GRIDSOLVE_TESTS_FUZZ_FUZZ_H
#define GRIDSOLVE_TESTS_FUZZ_FUZZ_H

#include "tests/unit/api/read_oracle.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Skips a body of the other form, so that each target spends its time on its own. */
static inline int fuzz_read(const uint8_t *data, size_t size, bool json) {
    size_t first = 0;
    while (first < size && data[first] && strchr(" \t\r\n\uFEFF", data[first])) {
        first++;
    }
    if (json == (first < size && (data[first] == '{' || data[first] == '['))) {
        for (int puzzle = 0; puzzle < READ_PUZZLES; puzzle++) {
            read_oracle((struct span){(const char *)data, size}, &READ_RULES[puzzle]);
        }
    }
    return 0;
}

#endif
