/* Gaussian elimination on vectors of one word. Each vector carries a tag through the sums. */
#ifndef GRIDSOLVE_SOLVERS_LINEAR_ECHELON_H
#define GRIDSOLVE_SOLVERS_LINEAR_ECHELON_H

#include <stdint.h>

struct tagged {
    uint64_t vector;
    uint64_t tag;
};

/* A zeroed span is empty. */
struct span {
    uint64_t pivots;
    struct tagged by_lowest_bit[64];
};

/* Adds members of the span until no pivot is left in the vector. This is a linear map, and it
 * sends the vectors of the span, and only those, to zero. */
static inline struct tagged span_reduce(const struct span *span, struct tagged item) {
    for (uint64_t shared; (shared = item.vector & span->pivots) != 0;) {
        const struct tagged *member = &span->by_lowest_bit[__builtin_ctzll(shared)];
        item.vector ^= member->vector;
        item.tag ^= member->tag;
    }
    return item;
}

/* Takes in a reduced vector other than zero. */
static inline void span_add(struct span *span, struct tagged item) {
    span->pivots |= item.vector & -item.vector;
    span->by_lowest_bit[__builtin_ctzll(item.vector)] = item;
}

#endif
