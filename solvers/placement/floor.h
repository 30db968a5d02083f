/* The rules that lamps and cameras share: sites, weights, `percent` and `count`. */
#ifndef GRIDSOLVE_SOLVERS_PLACEMENT_FLOOR_H
#define GRIDSOLVE_SOLVERS_PLACEMENT_FLOOR_H

#include "solvers/core/result.h"
#include "solvers/core/rng.h"
#include "solvers/placement/bitmap.h"
#include "solvers/placement/placement.h"

/* Room for a flag for each column, as bitmap_pack takes them. */
enum { FLOOR_ROW_FLAGS = (GRID_MAX_SIDE / 64 + 1) * 64 };

struct floor {
    const struct placement *placement;
    int rows;
    int cols;
    struct tiling tiling;
    struct bitmap open;
    struct bitmap sites;
    struct bitmap weighted; /* the open cells of some weight */
    bool all_sites;         /* every open cell is a site */
    int64_t total;
};

/* `wall` is the value of a wall in the grid. Returns false if the arena runs out. */
bool floor_read(struct floor *floor, struct arena *arena, const struct placement *placement,
                int wall);

/* Why no device may stand on this cell, or NULL. */
const char *floor_forbids(const struct placement *placement, int wall, int index);

int64_t floor_weigh(const struct floor *floor, const struct bitmap *cells);

/* The weight that `percent` lets stay uncovered, beside the unreachable. */
int64_t floor_spare(const struct floor *floor, int64_t unreachable);

/* How hemmed in a cell is, from 0 to about 100. */
int floor_hardness(const struct floor *floor, int cell);

/* A random site near this one, or this one. Most are very near, and none is beyond `reach`. */
int floor_nudge(const struct floor *floor, int cell, int reach, struct rng *rng);

void floor_add_extras(const struct floor *floor, int64_t uncovered, int64_t unreachable,
                      struct extras *extras);

/* Fills all of a verdict but its layer. Returns false if the heap runs out. */
bool floor_judge(const struct floor *floor, const struct list *devices,
                 const struct bitmap *uncovered, const struct bitmap *unreachable,
                 struct heap *heap, struct verdict *verdict);

#endif
