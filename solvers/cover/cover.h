/* The covering engine. docs/covering.md describes the method. */
#ifndef GRIDSOLVE_SOLVERS_COVER_COVER_H
#define GRIDSOLVE_SOLVERS_COVER_COVER_H

#include "solvers/core/context.h"
#include "solvers/cover/problem.h"

/* Takes a valid plan, and improves it and its bound until they meet or the budget or the heap
 * runs out. `whole` is a separate plan that covers everything, and may be changed. With a count,
 * `plan` must have that many devices unless it covers everything too. */
void cover_improve(const struct cover_problem *problem, const struct context *context,
                   struct cover_plan *plan, struct cover_plan *whole);

#endif
