/* Scatters walls and cameras. Type 5 is the rarest, as it leaves nothing to decide. */
#include "solvers/cctv/cctv.h"
#include "solvers/core/generator.h"

static const int16_t TYPES[] = {1, 1, 1, 2, 2, 3, 3, 4, 4, 5};

bool cctv_random(const struct cctv_recipe *recipe, struct rng *rng, struct heap *heap,
                 const struct grid *grid) {
    (void)heap;
    for (size_t cell = 0; cell < grid_size(grid); cell++) {
        if (rng_chance(rng, recipe->walls)) {
            grid->cells[cell] = CCTV_WALL;
        } else if (rng_chance(rng, recipe->cameras)) {
            grid->cells[cell] = TYPES[rng_below(rng, sizeof TYPES / sizeof *TYPES)];
        }
    }
    return true;
}
