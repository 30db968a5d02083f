/* Lights Out by its classic rules: a press flips a cell and its neighbours, and all must go off. */
#ifndef GRIDSOLVE_SOLVERS_TOGGLE_CLASSIC_H
#define GRIDSOLVE_SOLVERS_TOGGLE_CLASSIC_H

#include "solvers/core/result.h"

/* As toggle_solve, for a grid of 0 and 1. */
bool toggle_classic_solve(const struct grid *grid, const struct context *context,
                          struct result *result);

#endif
