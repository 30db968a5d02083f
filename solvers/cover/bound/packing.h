/* A first bound, at a cast for each device: cells of which no two share a candidate each need a
 * device of their own. It is exact where the floor falls into small pieces. */
#ifndef GRIDSOLVE_SOLVERS_COVER_BOUND_PACKING_H
#define GRIDSOLVE_SOLVERS_COVER_BOUND_PACKING_H

#include "solvers/cover/run.h"

struct packing {
    int size;
    int row_chunks; /* the mean over the cells tried, which shows how costly a search will be */
};

/* Tries the cells that the plan's devices stand on, for about so much work, or twice that if it
 * pays. */
struct packing packing_find(const struct cover_run *run, const struct cover_plan *plan,
                            uint64_t work);

#endif
