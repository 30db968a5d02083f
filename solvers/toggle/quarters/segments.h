/* Tries a great many pairs in the order that suits the cache. */
#ifndef GRIDSOLVE_SOLVERS_TOGGLE_QUARTERS_SEGMENTS_H
#define GRIDSOLVE_SOLVERS_TOGGLE_QUARTERS_SEGMENTS_H

#include "solvers/toggle/quarters/leaders.h"

enum { SEGMENTS = 128 };

/* A quarter's list by segment, and within that by falling gain. Starts zeroed, and is filled when
 * first needed. */
struct segmented_list {
    int starts[SEGMENTS + 2];
    struct projection *items; /* owned by the heap */
};

/* Whether the leaders have so many partners that this is the quicker way to beat `total`. */
bool toggle_segments_pay(const struct pairing *pairing, int total);

/* Does what toggle_leaders_try would for all leaders, with the same find. The two lists are for
 * the third and fourth quarters. False if the heap runs out. */
bool toggle_segments_try(const struct pairing *pairing, struct segmented_list *const *lists,
                         const struct context *context, struct find *find);

#endif
