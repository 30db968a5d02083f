/* The search through pairs of listed views. */
#ifndef GRIDSOLVE_SOLVERS_TOGGLE_QUARTERS_PAIRS_H
#define GRIDSOLVE_SOLVERS_TOGGLE_QUARTERS_PAIRS_H

#include "solvers/toggle/quarters/quarter.h"

/* Goes on until there is a proof, the lists are used up or the budget's work reaches `until`.
 * False if the heap runs out. */
bool toggle_pairs(struct search *search, const struct quarter *quarters, uint64_t until);

#endif
