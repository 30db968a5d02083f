#include "solvers/toggle/toggle.h"

#include "solvers/toggle/classic.h"

bool toggle_solve(const struct toggle_instance *instance, const struct context *context,
                  struct result *result) {
    return toggle_classic_solve(&instance->grid, context, result);
}
