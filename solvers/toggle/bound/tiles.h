/* A bound at any nullity, from small parts of the fold. */
#ifndef GRIDSOLVE_SOLVERS_TOGGLE_BOUND_TILES_H
#define GRIDSOLVE_SOLVERS_TOGGLE_BOUND_TILES_H

#include "solvers/toggle/search.h"

enum { TILES_MAX_RANK = 30, TILES_BAND = 120 };

/* For each band of TILES_BAND diagonals, how far its score is known to stay below the sum of its
 * weights' sizes. Start with zeros. */
struct tiles {
    int shortfalls[2 * GRID_MAX_SIDE / TILES_BAND + 1];
};

/* Lowers the upper bound by scanning tiles of about this rank. False if the heap runs out. */
bool toggle_tiles_bound(struct toggle_search *search, int rank, struct tiles *tiles);

/* The highest rank that takes about this much work. */
int toggle_tiles_rank(const struct fold *fold, uint64_t work);

#endif
