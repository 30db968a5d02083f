/* Where to mount cameras, and which way to point them. An entry's value is a heading. */
#ifndef GRIDSOLVE_SOLVERS_PLACEMENT_CAMERAS_H
#define GRIDSOLVE_SOLVERS_PLACEMENT_CAMERAS_H

#include "solvers/core/result.h"
#include "solvers/placement/placement.h"

enum { CAMERAS_WALL = 6 };

struct cameras_instance {
    struct placement placement;
    int fov;
    int range;
    int turn;
};

bool cameras_solve(const struct cameras_instance *instance, const struct context *context,
                   struct result *result);
const char *cameras_forbids(const struct cameras_instance *instance, struct entry entry);
bool cameras_check(const struct cameras_instance *instance, const struct list *cameras,
                   const struct context *context, struct verdict *verdict);

/* What a first answer, or a check of so many entries, would take, by a fixed sample of casts. */
struct cameras_estimate {
    double work;           /* 0 where it is plainly little */
    const char *too_large; /* NULL or, if it is over about a second, what to lower */
};

struct cameras_estimate cameras_estimate(const struct cameras_instance *instance,
                                         size_t checked_entries);

#endif
