#include "solvers/placement/lamps.h"

#include "solvers/lights/spread.h"
#include "solvers/placement/lamps/glow.h"
#include "solvers/placement/lamps/survey.h"

enum { ARENA_CHUNK_BYTES = 1 << 16 };

/* Removes the cells that get all the light they need. With no layer, there is no light. */
static void remove_lit(const struct lamps_instance *instance, const int16_t *layer,
                       const struct bitmap *cells) {
    static const int16_t DARK[GRID_MAX_SIDE];
    uint8_t flags[FLOOR_ROW_FLAGS] = {0};
    uint64_t words[FLOOR_ROW_FLAGS / 64];
    struct bitmap lit = {1, cells->cols, cells->stride, words};
    int level = instance->level;
    for (int row = 0, cols = cells->cols; row < cells->rows; row++) {
        const int16_t *needs = instance->placement.grid.cells + row * cols;
        const int16_t *light = layer ? layer + row * cols : DARK;
        for (int col = 0; col < cols; col++) {
            flags[col] = (light[col] >= needs[col]) & (light[col] >= level);
        }
        bitmap_pack(&lit, 0, flags);
        for (int w = 0; w < cells->stride; w++) {
            bitmap_row(cells, row)[w] &= ~words[w];
        }
    }
}

static bool remove_lit_by(const struct lamps_instance *instance, struct arena *arena,
                          const struct list *lamps, const struct bitmap *cells) {
    if (lamps->count == 0) {
        remove_lit(instance, NULL, cells);
        return true;
    }
    const struct grid *grid = &instance->placement.grid;
    struct arena_mark mark = arena->top;
    int16_t *layer = arena_take(arena, grid_size(grid), sizeof *layer);
    if (!layer || !lights_spread(grid, lamps, 1, arena->heap, layer)) {
        return false;
    }
    remove_lit(instance, layer, cells);
    arena_release(arena, mark);
    return true;
}

static bool strike(const struct geometry *geometry, struct arena *arena, const struct list *lamps,
                   const struct bitmap *cells) {
    return remove_lit_by(((const struct glow *)geometry)->instance, arena, lamps, cells);
}

/* The cells of a diamond in the middle of an open floor of this size. */
static int most_cells(const struct floor *floor, int radius) {
    int cells = 0;
    for (int row = 0; row < floor->rows; row++) {
        int down = row - floor->rows / 2;
        int width = 2 * (radius - (down < 0 ? -down : down)) + 1;
        cells += width < 0 ? 0 : width < floor->cols ? width : floor->cols;
    }
    return cells;
}

static bool solve(const struct lamps_instance *instance, struct arena *arena,
                  const struct context *context, struct result *result) {
    struct floor floor;
    if (!floor_read(&floor, arena, &instance->placement, LAMPS_WALL)) {
        return false;
    }
    struct survey survey = {.wanted = bitmap_copy(arena, &floor.weighted)};
    struct glow glow;
    if (arena->out_of_memory ||
        !remove_lit_by(instance, arena, &instance->placement.installed, &survey.wanted) ||
        !lamps_survey(instance, &floor, arena, &survey) ||
        !glow_prepare(&glow, arena, instance, &floor, &survey.wanted)) {
        return false;
    }
    struct place place = {.floor = &floor,
                          .geometry = &glow.geometry,
                          .blocks = floor.tiling.count,
                          .sites = glow.sites,
                          .variants = 1,
                          .rough_step = 1,
                          .most_cells = most_cells(&floor, glow.most_radius),
                          .first_value = instance->brightness,
                          .strike = strike};
    return place_solve(&place, &survey, arena, context, result);
}

bool lamps_solve(const struct lamps_instance *instance, const struct context *context,
                 struct result *result) {
    struct arena arena = {.heap = context->heap, .chunk_bytes = ARENA_CHUNK_BYTES};
    bool solved = solve(instance, &arena, context, result);
    arena_release(&arena, (struct arena_mark){0});
    return solved;
}

const char *lamps_forbids(const struct lamps_instance *instance, struct entry entry) {
    const char *reason = floor_forbids(&instance->placement, LAMPS_WALL, entry.index);
    if (!reason && entry.value != instance->brightness) {
        return "A new lamp must have the brightness of the request.";
    }
    return reason;
}

static struct list lamp_on_each_site(const struct lamps_instance *instance,
                                     const struct floor *floor, struct arena *arena) {
    struct list lamps = {0, arena_take(arena, bitmap_size(&floor->sites), sizeof(struct entry))};
    for (int row = 0; lamps.entries && row < floor->rows; row++) {
        for (int col = 0; col < floor->cols; col++) {
            if (bitmap_has(&floor->sites, row, col)) {
                lamps.entries[lamps.count++] =
                    (struct entry){row * floor->cols + col, instance->brightness};
            }
        }
    }
    return lamps;
}

static bool check(const struct lamps_instance *instance, const struct list *lamps,
                  struct arena *arena, struct verdict *verdict) {
    const struct placement *placement = &instance->placement;
    const struct list lists[] = {*lamps, placement->installed};
    struct floor floor;
    verdict->layer = heap_alloc(arena->heap, grid_size(&placement->grid), sizeof *verdict->layer);
    if (!verdict->layer || !floor_read(&floor, arena, placement, LAMPS_WALL) ||
        !lights_spread(&placement->grid, lists, 2, arena->heap, verdict->layer)) {
        return false;
    }
    struct bitmap uncovered = bitmap_copy(arena, &floor.weighted);
    if (!uncovered.words) {
        return false;
    }
    remove_lit(instance, verdict->layer, &uncovered);
    struct bitmap unreachable = bitmap_copy(arena, &uncovered);
    struct list all =
        bitmap_size(&uncovered) ? lamp_on_each_site(instance, &floor, arena) : (struct list){0};
    return !arena->out_of_memory && remove_lit_by(instance, arena, &all, &unreachable) &&
           floor_judge(&floor, lamps, &uncovered, &unreachable, arena->heap, verdict);
}

bool lamps_check(const struct lamps_instance *instance, const struct list *lamps,
                 const struct context *context, struct verdict *verdict) {
    struct arena arena = {.heap = context->heap, .chunk_bytes = ARENA_CHUNK_BYTES};
    bool checked = check(instance, lamps, &arena, verdict);
    arena_release(&arena, (struct arena_mark){0});
    return checked;
}
