/* Scatters walls and lamps, then spreads the light one level at a time, brightest first, so that
 * each cell is lit once.
 */
#include "solvers/core/generator.h"
#include "solvers/lights/lights.h"

/* Lists of lamps by brightness. A link is a cell's index plus 1, and 0 ends a list. */
struct lamps {
    int brightest;
    int *first;
    int *next;
};

static void scatter(const double *parameters, struct rng *rng, const struct grid *grid,
                    const struct lamps *lamps) {
    for (int cell = 0; cell < (int)grid_size(grid); cell++) {
        if (rng_chance(rng, parameters[LIGHTS_RANDOM_WALLS])) {
            grid->cells[cell] = LIGHTS_WALL;
        } else if (rng_chance(rng, parameters[LIGHTS_RANDOM_LAMPS])) {
            int level = lamps->brightest - (int)rng_below(rng, lamps->brightest / 2 + 1);
            lamps->next[cell] = lamps->first[level];
            lamps->first[level] = cell + 1;
        }
    }
}

struct front {
    int *cells;
    int size;
};

static void light(const struct grid *grid, int cell, int level, struct front *front) {
    if (grid->cells[cell] == 0) {
        grid->cells[cell] = level;
        front->cells[front->size++] = cell;
    }
}

static void shine(const struct grid *grid, const struct lamps *lamps, struct front *front) {
    int spread = 0;
    for (int level = lamps->brightest; level > 0; level--) {
        for (int brighter = front->size; spread < brighter; spread++) {
            int neighbours[4];
            for (int n = grid_neighbours(grid, front->cells[spread], neighbours); n-- > 0;) {
                light(grid, neighbours[n], level, front);
            }
        }
        for (int link = lamps->first[level]; link; link = lamps->next[link - 1]) {
            light(grid, link - 1, level, front);
        }
    }
}

bool lights_random(const double *parameters, struct rng *rng, struct heap *heap,
                   const struct grid *grid) {
    struct lamps lamps = {.brightest = (int)parameters[LIGHTS_RANDOM_BRIGHTNESS]};
    lamps.first = heap_zeroed(heap, lamps.brightest + 1, sizeof(int));
    lamps.next = heap_alloc(heap, grid_size(grid), sizeof(int));
    struct front front = {.cells = heap_alloc(heap, grid_size(grid), sizeof(int))};
    if (!lamps.first || !lamps.next || !front.cells) {
        return false;
    }
    scatter(parameters, rng, grid, &lamps);
    shine(grid, &lamps, &front);
    return true;
}
