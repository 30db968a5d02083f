/* From a geometry's first cover to the result, by way of the covering engine. */
#ifndef GRIDSOLVE_SOLVERS_PLACEMENT_PLACE_H
#define GRIDSOLVE_SOLVERS_PLACEMENT_PLACE_H

#include "solvers/cover/problem.h"
#include "solvers/placement/floor.h"

/* What a geometry finds out about a floor before any search. */
struct survey {
    struct bitmap wanted; /* cells of some weight that only a new device can cover */
    int64_t unreachable;
    int count;
    int *devices; /* distinct candidates that cover all wanted cells */
};

struct place {
    const struct floor *floor;
    const struct geometry *geometry;
    int blocks;
    const uint64_t *sites; /* for each block */
    int variants;
    int rough_step;
    int most_cells;

    /* A variant's entry has the value `first_value + variant * value_step`. */
    int first_value;
    int value_step;

    /* Removes the cells that these devices cover. Returns false if the arena runs out. */
    bool (*strike)(const struct geometry *, struct arena *, const struct list *devices,
                   const struct bitmap *cells);
};

bool place_solve(const struct place *place, const struct survey *survey, struct arena *arena,
                 const struct context *context, struct result *result);

#endif
