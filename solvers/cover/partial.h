/* The search for a plan that need not cover everything, because of a count or spare weight. */
#ifndef GRIDSOLVE_SOLVERS_COVER_PARTIAL_H
#define GRIDSOLVE_SOLVERS_COVER_PARTIAL_H

#include "solvers/cover/run.h"

/* `whole` is a plan that covers everything, which this may change. */
void partial_search(const struct cover_run *run, struct cover_plan *plan, struct cover_plan *whole,
                    int64_t total);

#endif
