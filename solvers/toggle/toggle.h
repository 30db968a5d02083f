/* The fewest presses that clear a Lights Out board. */
#ifndef GRIDSOLVE_SOLVERS_TOGGLE_TOGGLE_H
#define GRIDSOLVE_SOLVERS_TOGGLE_TOGGLE_H

#include "solvers/core/cpu.h"
#include "solvers/core/result.h"

enum { TOGGLE_OFF = 0, TOGGLE_ON = 1 };

/* Marks with 1 the presses or else the conflict: cells of which every press flips an even
 * number, while an odd number is on. Sets the nullity in both cases. */
solver_fn toggle_solve;

/* The same with the kernels of a given level, which changes nothing but the speed. */
bool toggle_solve_at(enum cpu_level level, const struct grid *grid, struct budget *budget,
                     struct heap *heap, struct result *result);

#endif
