/* The fewest lamps that reproduce a brightness map. See solvers/core/result.h. */
#ifndef GRIDSOLVE_SOLVERS_LIGHTS_LIGHTS_H
#define GRIDSOLVE_SOLVERS_LIGHTS_LIGHTS_H

#include "solvers/core/result.h"
#include "solvers/lights/spread.h"

enum { LIGHTS_FIT_EXACT, LIGHTS_FIT_ABOVE, LIGHTS_FIT_BELOW, LIGHTS_FIT_NEAREST };

struct lights_instance {
    struct grid grid;
    int fit;
};

/* Lists the lamps, each as bright as its cell, or else the first two open neighbours that differ by
 * more than 1. Always exact. A fit comes with the extra `max_error`. */
bool lights_solve(const struct lights_instance *instance, const struct context *context,
                  struct result *result);

/* The layer is the brightness. */
const char *lights_forbids(const struct lights_instance *instance, struct entry lamp);
bool lights_check(const struct lights_instance *instance, const struct list *lamps,
                  const struct context *context, struct verdict *verdict);

#endif
