/* From the views of two quarters to the null vectors that have both, and their other two views. */
#ifndef GRIDSOLVE_SOLVERS_TOGGLE_QUARTERS_JOIN_H
#define GRIDSOLVE_SOLVERS_TOGGLE_QUARTERS_JOIN_H

#include "solvers/linear/echelon.h"
#include "solvers/toggle/quarters/quarter.h"

/* What one view adds to a pair. Two views fit together if their keys are equal, and the sum of
 * their `others` then holds the third view in its low half and the fourth in its high half. */
struct share {
    uint64_t key;
    uint64_t others;
};

struct join {
    const struct quarter *quarter[QUARTERS]; /* first, second, third, fourth */
    struct span span;                        /* of pairs of views, tagged with a choice */
    uint64_t key_bits;                       /* the bits that a key may have */
    int free_count;
    uint64_t free[QUARTERS_MAX_NULLITY]; /* a basis of the choices that neither quarter sees */
    struct share by_byte[2][4][256];
};

void toggle_join_start(const struct quarter *quarters, int nullity, int first, int second,
                       struct join *join);

/* `side` is 0 for a view of the first quarter and 1 for one of the second. */
static inline struct share join_share(const struct join *join, int side, uint32_t view) {
    struct share sum = {0};
    for (int byte = 0; byte < 4; byte++) {
        const struct share *part = &join->by_byte[side][byte][(view >> (8 * byte)) & 0xFF];
        sum.key ^= part->key;
        sum.others ^= part->others;
    }
    return sum;
}

/* The third and fourth views of a choice. */
uint64_t toggle_join_others(const struct join *join, uint64_t choice);

/* The choice that the shares of two fitting views stand for. */
uint64_t toggle_join_choice(const struct join *join, uint32_t first, uint32_t second);

#endif
