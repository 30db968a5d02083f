/* Grids made to order. Each function fills a pack, or stops it with the reason.
 *
 * In a recipe, a `double` is a chance that is taken cell by cell.
 */
#ifndef GRIDSOLVE_SOLVERS_GENERATE_GENERATE_H
#define GRIDSOLVE_SOLVERS_GENERATE_GENERATE_H

#include "solvers/generate/pack.h"

enum { RECIPE_ANY = -1 };

struct lights_recipe {
    double walls;
    double lamps;
    int brightness;
    bool solvable;
};
void generate_lights(const struct lights_recipe *recipe, const struct context *context,
                     struct pack *pack);

struct toggle_instance;

struct toggle_recipe {
    double presses;
    int par; /* or RECIPE_ANY */
    bool solvable;
};
/* Of the rules' grid, only the holes count. */
void generate_toggle(const struct toggle_recipe *recipe, const struct toggle_instance *rules,
                     const struct context *context, struct pack *pack);

struct cctv_recipe {
    double walls;
    double cameras;
    int camera_count; /* or RECIPE_ANY */
};
void generate_cctv(const struct cctv_recipe *recipe, const struct context *context,
                   struct pack *pack);

enum floor_plan { FLOOR_ROOMS, FLOOR_CAVE, FLOOR_WAREHOUSE };

struct floor_recipe {
    int plan;
};
/* Cells are `wall` or 0. Every floor has an open cell, and its open cells are connected. */
void generate_floors(const struct floor_recipe *recipe, int16_t wall, const struct context *context,
                     struct pack *pack);

#endif
