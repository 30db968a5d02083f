/* Random grids that always have a solution.
 *
 * Users keep seeds in place of levels, so the order in which a generator draws its numbers is
 * part of the contract.
 */
#ifndef GRIDSOLVE_SOLVERS_CORE_GENERATOR_H
#define GRIDSOLVE_SOLVERS_CORE_GENERATOR_H

#include "solvers/core/grid.h"
#include "solvers/core/heap.h"
#include "solvers/core/rng.h"

/* Each fills a zeroed grid, and returns false if the heap runs out. All but the brightness are
 * chances, taken cell by cell. */

struct lights_recipe {
    double walls;
    double lamps;
    int brightness;
};
bool lights_random(const struct lights_recipe *recipe, struct rng *rng, struct heap *heap,
                   const struct grid *grid);

struct toggle_recipe {
    double presses;
};
bool toggle_random(const struct toggle_recipe *recipe, struct rng *rng, struct heap *heap,
                   const struct grid *grid);

struct cctv_recipe {
    double walls;
    double cameras;
};
bool cctv_random(const struct cctv_recipe *recipe, struct rng *rng, struct heap *heap,
                 const struct grid *grid);

#endif
