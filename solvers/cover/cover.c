#include "solvers/cover/cover.h"

void cover_improve(const struct cover_problem *problem, const struct context *context,
                   struct cover_plan *plan) {
    plan->bound = problem->count == COVER_NO_COUNT ? plan->count > 0 : 0;
    (void)context;
}
