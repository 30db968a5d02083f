#include "solvers/generate/site.h"

/* On a narrower grid, an outer wall would take up most of the room. */
enum { LEAST_WALLED_SIDE = 12 };

static struct site build_outer_wall(const struct grid *grid) {
    struct site site = {grid->cells, grid->rows, grid->cols, grid->cols, 1};
    if (site.rows < LEAST_WALLED_SIDE || site.cols < LEAST_WALLED_SIDE) {
        return site;
    }
    struct site inside = site_part(site, 1, 1, site.rows - 2, site.cols - 2);
    site_fill(site, SITE_WALL);
    site_fill(inside, SITE_OPEN);
    return inside;
}

bool floor_random(enum floor_plan plan, int16_t wall, struct rng *rng, struct heap *heap,
                  const struct grid *grid) {
    struct site site = build_outer_wall(grid);
    if (plan == FLOOR_ROOMS) {
        site_draw_rooms(site, rng);
    } else if (plan == FLOOR_WAREHOUSE) {
        site_draw_warehouse(site, rng);
    } else if (!site_draw_cave(site, rng, heap)) {
        return false;
    }
    for (size_t cell = 0; cell < grid_size(grid); cell++) {
        grid->cells[cell] = (int16_t)(grid->cells[cell] == SITE_WALL ? wall : 0);
    }
    return true;
}
