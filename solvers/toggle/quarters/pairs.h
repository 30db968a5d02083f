/* The search through pairs of listed projections. */
#ifndef GRIDSOLVE_SOLVERS_TOGGLE_QUARTERS_PAIRS_H
#define GRIDSOLVE_SOLVERS_TOGGLE_QUARTERS_PAIRS_H

#include "solvers/toggle/quarters/quarter.h"

/* Goes on until there is a proof, the lists are used up or the budget's work reaches
 * `work_limit`. False if the heap runs out. */
bool toggle_pairs(struct toggle_search *search, const struct quarter *quarters,
                  uint64_t work_limit);

#endif
