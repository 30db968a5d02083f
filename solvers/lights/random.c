/* Scatters walls and lamps, then spreads the light. */
#include "solvers/core/generator.h"
#include "solvers/lights/spread.h"

bool lights_random(const struct lights_recipe *recipe, struct rng *rng, struct heap *heap,
                   const struct grid *grid) {
    for (size_t cell = 0; cell < grid_size(grid); cell++) {
        if (rng_chance(rng, recipe->walls)) {
            grid->cells[cell] = LIGHTS_WALL;
        } else if (rng_chance(rng, recipe->lamps)) {
            int dimming = (int)rng_below(rng, recipe->brightness / 2 + 1);
            grid->cells[cell] = (int16_t)(recipe->brightness - dimming);
        }
    }
    return lights_spread_map(grid, heap);
}
