/* Vectors over GF(2), packed into words with bit 0 first. */
#ifndef GRIDSOLVE_SOLVERS_LINEAR_BITS_H
#define GRIDSOLVE_SOLVERS_LINEAR_BITS_H

#include <stdbool.h>
#include <stdint.h>

#include "solvers/core/grid.h"

/* Enough for a row of the board, a polynomial of the row's degree, or a bit per null vector. */
enum { BITS_MAX_WORDS = GRID_MAX_SIDE / 64 + 1 };

struct bits {
    uint64_t word[BITS_MAX_WORDS];
};

static inline int bits_words(int count) {
    return (count + 63) / 64;
}

static inline bool bits_get(const uint64_t *bits, unsigned at) {
    return (bits[at / 64] >> (at % 64)) & 1;
}

static inline void bits_flip(uint64_t *bits, unsigned at) {
    bits[at / 64] ^= (uint64_t)1 << (at % 64);
}

static inline void bits_add(uint64_t *restrict sum, const uint64_t *restrict term, int words) {
    for (int i = 0; i < words; i++) {
        sum[i] ^= term[i];
    }
}

static inline bool bits_dot(const uint64_t *a, const uint64_t *b, int words) {
    uint64_t sum = 0;
    for (int i = 0; i < words; i++) {
        sum ^= a[i] & b[i];
    }
    return __builtin_parityll(sum);
}

/* The place of the highest 1, or -1 if there is none. */
static inline int bits_top(const uint64_t *bits, int words) {
    for (int i = words - 1; i >= 0; i--) {
        if (bits[i]) {
            return 64 * i + 63 - __builtin_clzll(bits[i]);
        }
    }
    return -1;
}

#endif
