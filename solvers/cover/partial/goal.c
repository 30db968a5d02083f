#include "solvers/cover/partial/goal.h"

#include <string.h>

void goal_offer(const struct cover_run *run, struct cover_plan *plan, const int *devices, int count,
                int64_t left) {
    if (count <= goal_devices(run->problem, plan) && left <= goal_left(run->problem, plan)) {
        memmove(plan->devices, devices, count * sizeof *devices);
        plan->count = count;
        plan->left = left;
        cover_spend(run, count / 8);
    }
}

void goal_bound(const struct cover_problem *problem, struct cover_plan *plan, int64_t total,
                int64_t each, int64_t scale) {
    int64_t bound = 0;
    if (!goal_has_count(problem)) {
        bound = each ? (total - problem->spare * scale + each - 1) / each : 0;
    } else if (each == 0 || problem->count <= total / each) {
        bound = (total - problem->count * each + scale - 1) / scale;
    }
    plan->bound = bound > plan->bound ? bound : plan->bound;
}

bool goal_is_open(const struct cover_run *run, const struct cover_plan *plan) {
    int64_t answer = goal_answer(run->problem, plan->count, plan->left);
    int64_t offset = goal_has_count(run->problem) ? run->problem->unreachable : 0;
    context_report(run->context, offset + answer, offset + plan->bound);
    return plan->bound < answer && cover_spend(run, 0);
}
