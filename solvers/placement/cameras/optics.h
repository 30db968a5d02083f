/* The geometry of cameras. A variant is a heading. Sight runs both ways, so one cast from a cell
 * finds all the sites that see it, and the opposite of each cone picks out a heading's share.
 */
#ifndef GRIDSOLVE_SOLVERS_PLACEMENT_CAMERAS_OPTICS_H
#define GRIDSOLVE_SOLVERS_PLACEMENT_CAMERAS_OPTICS_H

#include "solvers/cover/problem.h"
#include "solvers/placement/cameras.h"
#include "solvers/placement/cameras/blocks.h"
#include "solvers/placement/cameras/sight.h"

enum { OPTICS_MOST_HEADINGS = 72 };

struct optics {
    struct geometry geometry;
    const struct cameras_instance *instance;
    struct floor floor;
    struct sight sight;
    int headings;
    int turn;
    int rough_step; /* headings this many turns apart still overlap by half */
    struct cone all_round;
    struct cone cones[OPTICS_MOST_HEADINGS];
    struct cone opposites[OPTICS_MOST_HEADINGS];
    struct blocks blocks;
    const uint64_t *wanted; /* by tile, and needed only by the engine */
};

/* Returns NULL if the arena runs out. */
struct optics *optics_of(struct arena *arena, const struct cameras_instance *instance);

/* Removes the cells that these cameras see. Returns false if the arena runs out. */
bool optics_strike(const struct geometry *geometry, struct arena *arena, const struct list *cameras,
                   const struct bitmap *cells);

int optics_most_cells(const struct optics *optics);

#endif
