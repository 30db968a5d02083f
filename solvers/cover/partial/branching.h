/* Proves a partial cover of a small floor by trying every choice that the prices do not rule out.
 */
#ifndef GRIDSOLVE_SOLVERS_COVER_PARTIAL_BRANCHING_H
#define GRIDSOLVE_SOLVERS_COVER_PARTIAL_BRANCHING_H

#include "solvers/cover/run.h"

/* `whole` has a price for each cell, as in relaxation.h. Gives up after so much work. */
void branching_prove(const struct cover_run *run, struct cover_plan *plan, const int *whole,
                     uint64_t work);

#endif
