/* Gaussian elimination on vectors of one word. Each vector carries a tag through the sums. */
#ifndef GRIDSOLVE_SOLVERS_LINEAR_ECHELON_H
#define GRIDSOLVE_SOLVERS_LINEAR_ECHELON_H

#include <stdint.h>

struct tagged_vector {
    uint64_t vector;
    uint64_t tag;
};

/* A basis in row echelon form: the lowest bit of each member is its pivot, and no two share one.
 * A zeroed echelon is empty. */
struct echelon {
    uint64_t pivots;
    struct tagged_vector by_lowest_bit[64];
};

/* Adds members of the basis until no pivot is left in the vector. This is a linear map, and it
 * sends the vectors that the basis spans, and only those, to zero. */
static inline struct tagged_vector echelon_reduce(const struct echelon *echelon,
                                                  struct tagged_vector item) {
    for (uint64_t shared; (shared = item.vector & echelon->pivots) != 0;) {
        const struct tagged_vector *member = &echelon->by_lowest_bit[__builtin_ctzll(shared)];
        item.vector ^= member->vector;
        item.tag ^= member->tag;
    }
    return item;
}

/* Takes in a reduced vector other than zero. */
static inline void echelon_add(struct echelon *echelon, struct tagged_vector item) {
    echelon->pivots |= item.vector & -item.vector;
    echelon->by_lowest_bit[__builtin_ctzll(item.vector)] = item;
}

static inline int echelon_rank(const struct echelon *echelon) {
    return __builtin_popcountll(echelon->pivots);
}

/* For an echelon that grows only here: takes in a vector unless the earlier ones span it, and
 * returns a bit for each of the vectors taken in that add up to it. */
static inline uint64_t echelon_express(struct echelon *echelon, uint64_t vector) {
    struct tagged_vector rest = echelon_reduce(echelon, (struct tagged_vector){vector, 0});
    if (!rest.vector) {
        return rest.tag;
    }
    uint64_t own = (uint64_t)1 << echelon_rank(echelon);
    echelon_add(echelon, (struct tagged_vector){rest.vector, rest.tag | own});
    return own;
}

#endif
