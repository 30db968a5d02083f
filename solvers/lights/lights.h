/* The fewest lamps that reproduce a brightness map. */
#ifndef GRIDSOLVE_SOLVERS_LIGHTS_LIGHTS_H
#define GRIDSOLVE_SOLVERS_LIGHTS_LIGHTS_H

#include "solvers/core/cpu.h"
#include "solvers/core/result.h"

enum { LIGHTS_WALL = -1, LIGHTS_MAX_BRIGHTNESS = 10000 };

/* Marks the lamps, each as bright as its cell, or else the first two open neighbours that
 * differ by more than 1. Always exact. */
solver_fn lights_solve;

/* The same with the vectors of a given level, which changes nothing but the speed. */
bool lights_solve_at(enum cpu_level level, const struct grid *grid, struct budget *budget,
                     struct heap *heap, struct result *result);

#endif
