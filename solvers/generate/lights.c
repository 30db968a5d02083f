/* Scatters walls and lamps, then spreads the light.
 *
 * A map cannot be built if two open neighbours differ by more than 1. An unsolvable map is a good
 * one with one cell changed so that they differ by just 2, and in as few places as can be found:
 * a solution that overlooks one direction or one edge then gives it a count.
 */
#include <stdlib.h>

#include "solvers/generate/generate.h"
#include "solvers/lights/spread.h"

enum { GAP = 2, FLAWS_COMPARED = 8 };

struct flaw {
    int cell;
    int value;
    int cost; /* the conflicts that it makes, and how far it moves the cell; 0 for no flaw */
};

/* A brightness that is GAP from the neighbour's, on the side where the cell is already. */
static int value_apart(int value, int neighbour, struct rng *rng) {
    bool is_above = value == neighbour ? rng_chance(rng, 0.5) : value > neighbour;
    if (neighbour < GAP || neighbour + GAP > LIGHTS_MAX_BRIGHTNESS) {
        is_above = neighbour < GAP;
    }
    return is_above ? neighbour + GAP : neighbour - GAP;
}

static struct flaw flaw_at(const struct grid *map, int cell, struct rng *rng) {
    int neighbours[4];
    int around[4];
    int open = 0;
    for (int n = grid_neighbours(map, cell, neighbours); n-- > 0;) {
        around[open] = map->cells[neighbours[n]];
        open += around[open] != LIGHTS_WALL;
    }
    struct flaw flaw = {.cell = cell};
    if (open > 0) {
        flaw.value = value_apart(map->cells[cell], around[rng_below(rng, (uint32_t)open)], rng);
        flaw.cost = abs(flaw.value - map->cells[cell]);
    }
    for (int n = 0; n < open; n++) {
        flaw.cost += abs(flaw.value - around[n]) >= GAP;
    }
    return flaw;
}

/* Compares the next few open cells that have an open neighbour. */
static struct flaw find_flaw(const struct grid *map, struct rng *rng) {
    int size = (int)grid_size(map);
    int cell = (int)rng_below(rng, (uint32_t)size);
    struct flaw best = {0};
    for (int seen = 0, compared = 0; seen < size && compared < FLAWS_COMPARED; seen++) {
        cell = cell + 1 < size ? cell + 1 : 0;
        if (map->cells[cell] != LIGHTS_WALL) {
            struct flaw flaw = flaw_at(map, cell, rng);
            compared += flaw.cost > 0;
            best = flaw.cost > 0 && (best.cost == 0 || flaw.cost < best.cost) ? flaw : best;
        }
    }
    return best;
}

static void spoil(const struct grid *map, struct rng *rng) {
    struct flaw flaw = find_flaw(map, rng);
    if (flaw.cost == 0) {
        /* No two open cells meet, so a wall has to go. */
        int neighbours[4] = {0};
        flaw.cell = (int)rng_below(rng, (uint32_t)grid_size(map));
        int count = grid_neighbours(map, flaw.cell, neighbours);
        int16_t *beside = &map->cells[neighbours[rng_below(rng, (uint32_t)count)]];
        *beside = (int16_t)(*beside == LIGHTS_WALL ? 0 : *beside);
        flaw.value = value_apart(*beside, *beside, rng);
    }
    map->cells[flaw.cell] = (int16_t)flaw.value;
}

static bool draw(const struct source *source, struct pack *pack, const struct grid *grid) {
    const struct lights_recipe *recipe = source->recipe;
    if (!recipe->solvable && grid_size(grid) == 1) {
        return pack_stop(pack, SHORTFALL_ALWAYS_SOLVABLE);
    }
    for (size_t cell = 0; cell < grid_size(grid); cell++) {
        if (rng_chance(&pack->rng, recipe->walls)) {
            grid->cells[cell] = LIGHTS_WALL;
        } else if (rng_chance(&pack->rng, recipe->lamps)) {
            int dimming = (int)rng_below(&pack->rng, recipe->brightness / 2 + 1);
            grid->cells[cell] = (int16_t)(recipe->brightness - dimming);
        }
    }
    if (!lights_spread_map(grid, source->context->heap)) {
        return pack_stop(pack, SHORTFALL_MEMORY);
    }
    if (!recipe->solvable) {
        spoil(grid, &pack->rng);
    }
    return true;
}

void generate_lights(const struct lights_recipe *recipe, const struct context *context,
                     struct pack *pack) {
    pack_fill(pack, &(struct source){.draw = draw, .recipe = recipe, .context = context});
}
