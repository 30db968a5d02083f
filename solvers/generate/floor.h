/* Floor plans to place devices on. Every plan has an open cell, and its open cells are connected.
 */
#ifndef GRIDSOLVE_SOLVERS_GENERATE_FLOOR_H
#define GRIDSOLVE_SOLVERS_GENERATE_FLOOR_H

#include "solvers/core/grid.h"
#include "solvers/core/heap.h"
#include "solvers/core/rng.h"

enum floor_plan { FLOOR_ROOMS, FLOOR_CAVE, FLOOR_WAREHOUSE };

/* Writes `wall` into the walls of a zeroed grid. Returns false if the heap runs out. */
bool floor_random(enum floor_plan plan, int16_t wall, struct rng *rng, struct heap *heap,
                  const struct grid *grid);

#endif
