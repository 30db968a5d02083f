/* Random grids that always have a solution.
 *
 * Users keep seeds in place of levels, so the order in which a generator draws its numbers is
 * part of the contract.
 */
#ifndef GRIDSOLVE_SOLVERS_CORE_GENERATOR_H
#define GRIDSOLVE_SOLVERS_CORE_GENERATOR_H

#include <stdbool.h>

#include "solvers/core/grid.h"
#include "solvers/core/heap.h"
#include "solvers/core/rng.h"

/* Fills a zeroed grid. Returns false if the heap runs out. */
typedef bool generator_fn(const double *parameters, struct rng *rng, struct heap *heap,
                          const struct grid *grid);

/* Each problem's parameters. All but the brightness are chances, taken cell by cell. */
enum { LIGHTS_RANDOM_WALLS, LIGHTS_RANDOM_LAMPS, LIGHTS_RANDOM_BRIGHTNESS };
generator_fn lights_random;

enum { TOGGLE_RANDOM_PRESSES };
generator_fn toggle_random;

enum { CCTV_RANDOM_WALLS, CCTV_RANDOM_CAMERAS };
generator_fn cctv_random;

#endif
