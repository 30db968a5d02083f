/* The casts that a first cover is made of. They are also sampled, to judge what it would cost. */
#ifndef GRIDSOLVE_SOLVERS_PLACEMENT_CAMERAS_SWEEP_H
#define GRIDSOLVE_SOLVERS_PLACEMENT_CAMERAS_SWEEP_H

#include "solvers/placement/cameras/optics.h"

/* Once finding cameras has taken this much work, near sites are tried first. */
enum { SWEEP_HURRYING_WORK = 50000000 };

struct sweep {
    const struct optics *optics;
    const struct floor *floor;
    struct view view;
    struct run *runs;
    struct bitmap unseen;   /* wanted, and not seen by the cameras so far */
    struct bitmap doubtful; /* wanted, and not seen from the sites so far */
    int onward;     /* a heading that looks along a row and as far down as it can, or -1 for any */
    bool by_cones;  /* a cast for each heading is cheaper than one all round */
    uint64_t spent; /* on finding cameras */
};

/* Leaves the arena out of memory if it fails. */
struct sweep sweep_of(const struct optics *optics, struct arena *arena,
                      const struct bitmap *wanted);

/* A candidate that sees the cell, or -1. */
int sweep_find_camera(struct sweep *sweep, int row, int col);

/* Removes from `unseen` what a candidate sees. */
void sweep_mount(struct sweep *sweep, int camera);

/* Removes from `doubtful` what any camera on this site sees. */
void sweep_look_around(struct sweep *sweep, int row, int col);

/* The open cells that have no site within range. It has no words if the arena runs out. */
struct bitmap sweep_far_from_sites(const struct sweep *sweep, struct arena *arena);

/* The work since the last call. */
uint64_t sweep_collect_work(struct sweep *sweep);

#endif
