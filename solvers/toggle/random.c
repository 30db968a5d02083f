/* Scrambles a dark board. The same presses clear it again. */
#include "solvers/core/generator.h"
#include "solvers/toggle/toggle.h"

bool toggle_random(const struct toggle_recipe *recipe, struct rng *rng, struct heap *heap,
                   const struct grid *grid) {
    (void)heap;
    for (int cell = 0; cell < (int)grid_size(grid); cell++) {
        if (rng_chance(rng, recipe->presses)) {
            grid->cells[cell] ^= TOGGLE_ON;
            int neighbours[4];
            for (int n = grid_neighbours(grid, cell, neighbours); n-- > 0;) {
                grid->cells[neighbours[n]] ^= TOGGLE_ON;
            }
        }
    }
    return true;
}
