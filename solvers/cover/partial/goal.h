/* `count` and `spare` seen as one question: how little weight can so many devices leave? */
#ifndef GRIDSOLVE_SOLVERS_COVER_PARTIAL_GOAL_H
#define GRIDSOLVE_SOLVERS_COVER_PARTIAL_GOAL_H

#include "solvers/cover/run.h"

static inline bool goal_has_count(const struct cover_problem *problem) {
    return problem->count != COVER_NO_COUNT;
}

static inline int64_t goal_answer(const struct cover_problem *problem, int devices, int64_t left) {
    return goal_has_count(problem) ? left : devices;
}

/* A plan is better than this one if it has at most these devices and leaves at most this weight. */
static inline int goal_devices(const struct cover_problem *problem, const struct cover_plan *plan) {
    return goal_has_count(problem) ? problem->count : plan->count - 1;
}

static inline int64_t goal_left(const struct cover_problem *problem,
                                const struct cover_plan *plan) {
    return goal_has_count(problem) ? plan->left - 1 : problem->spare;
}

/* Takes the devices as the plan if they are better. */
void goal_offer(const struct cover_run *run, struct cover_plan *plan, const int *devices, int count,
                int64_t left);

/* Raises the bound, given that k devices always leave at least (total - k * each) / scale. */
void goal_bound(const struct cover_problem *problem, struct cover_plan *plan, int64_t total,
                int64_t each, int64_t scale);

/* Reports the plan, and says whether it is still unproven and the run goes on. */
bool goal_is_open(const struct cover_run *run, const struct cover_plan *plan);

#endif
