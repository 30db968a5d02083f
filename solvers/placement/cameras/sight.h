/* What a camera sees, by shadow casting.
 *
 * The rows above and below the camera are walked outward. A ray is known by its slope, in columns
 * for each row, and the rays that no wall has met form intervals. Each open stretch of a row lets
 * part of an interval through. The cells seen come out as runs, so a cast costs a step for each
 * run, not for each cell.
 */
#ifndef GRIDSOLVE_SOLVERS_PLACEMENT_CAMERAS_SIGHT_H
#define GRIDSOLVE_SOLVERS_PLACEMENT_CAMERAS_SIGHT_H

#include "solvers/placement/floor.h"

struct slopes {
    double low;
    double high;
};

/* A field of view: its slopes above the camera and below it, and its share of the camera's row. */
struct cone {
    int counts[2];
    struct slopes slopes[2][2];
    bool west;
    bool east;
};

struct cone cone_of(int heading, int fov);

struct sight {
    const struct floor *floor;
    int range;
    int depth;          /* the most rows that a cast goes each way */
    int *half_widths;   /* for each number of rows away: the columns within range on either side */
    double *reciprocal; /* for each number n of rows: 1 / (2n + 1) */
};

/* The same sight, cut to a square around the camera. */
static inline struct sight sight_within(struct sight sight, int reach) {
    sight.range = reach < sight.range ? reach : sight.range;
    sight.depth = reach < sight.depth ? reach : sight.depth;
    return sight;
}

struct run {
    int16_t row;
    int16_t first;
    int16_t last;
};

static inline void runs_strike(const struct run *runs, int count, const struct bitmap *cells) {
    for (int i = 0; i < count; i++) {
        bitmap_remove_run(cells, runs[i].row, runs[i].first, runs[i].last);
    }
}

/* One thread's latest cast. */
struct view {
    int row;
    int col;
    int count;
    struct run *runs;
    struct slopes *slopes[2];
    uint64_t work; /* grows with each cast and clip, for the caller to collect */
};

/* Both leave the arena out of memory if they fail. */
struct sight sight_of(struct arena *arena, const struct floor *floor, int range);
struct view view_take(struct arena *arena, const struct sight *sight);

/* Casts from an open cell. */
void sight_cast(const struct sight *sight, struct view *view, int row, int col,
                const struct cone *cone);

/* Lists the parts of the view's runs that lie in a cone, and returns their number. */
int view_clip(struct view *view, const struct cone *cone, struct run *runs);

/* Room for the runs of any view or clip. */
struct run *sight_take_runs(struct arena *arena, const struct sight *sight);

/* No camera with this cone sees more cells, wherever it stands. */
int sight_most_cells(const struct sight *sight, const struct cone *cone);

#endif
