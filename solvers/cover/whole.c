/* Passes over the plan and rounds on the bound take turns, and feed each other. The passes find the
 * rows that matter, and a round's cover of those rows may be the start of a better plan.
 */
#include "solvers/cover/whole.h"

#include <string.h>

#include "solvers/cover/bound/round.h"
#include "solvers/cover/improve/passes.h"

enum { WINDOW_DEVICES = 60, FIRST_PASSES = 3 };

/* For each device of a window. The most keeps a window's task to a few milliseconds. */
enum { FIRST_PATIENCE = 6000, MOST_PATIENCE = 60000 };

static const uint64_t LEAST_ALLOWANCE = 300000;
static const uint64_t MOST_ALLOWANCE = 100000000000;

static uint64_t lesser(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

struct search {
    const struct cover_run *run;
    struct cover_plan *plan;
    struct whole_goal goal;
    struct rows rows;
    struct passes passes;
    uint64_t patience;
    uint64_t allowance;
};

static uint64_t work_of(const struct search *search) {
    return search->run->context->budget->work;
}

static bool goes_on(const struct search *search) {
    const struct cover_plan *plan = search->plan;
    if (search->goal.reports) {
        context_report(search->run->context, plan->count, plan->bound);
    }
    return plan->count > plan->bound && plan->count > search->goal.enough &&
           work_of(search) < search->goal.work_limit && cover_spend(search->run, 0);
}

static void pass(struct search *search) {
    int size = WINDOW_DEVICES / 2 + (int)rng_below(&search->passes.rng, WINDOW_DEVICES);
    passes_run(&search->passes, size, search->patience);
    search->patience = lesser(search->patience * 3 / 2, MOST_PATIENCE);
}

/* Completes a round's cover, tidies it, and takes it if it is better. */
static void try_rival(struct search *search, const struct round *round) {
    const struct cover_run *run = search->run;
    struct cover_plan *plan = search->plan;
    struct cover_plan rival = {
        .count = round->count, .room = 2 * plan->count, .bound = plan->bound};
    rival.devices = arena_take(run->arena, rival.room, sizeof *rival.devices);
    if (!rival.devices) {
        return;
    }
    memcpy(rival.devices, round->devices, round->count * sizeof *rival.devices);
    struct passes passes;
    if (!passes_open(&passes, run, &rival, &search->rows)) {
        return;
    }
    passes.rng.state = rng_next(&search->passes.rng);
    for (int gain = rival.count; rival.count > rival.bound && rival.count - gain < plan->count &&
                                 gain > 0 && rival.count >= plan->count;) {
        gain = rival.count;
        passes_run(&passes, WINDOW_DEVICES, FIRST_PATIENCE);
        gain -= rival.count;
    }
    if (rival.count <= plan->count) {
        plan->count = rival.count;
        memcpy(plan->devices, rival.devices, rival.count * sizeof *rival.devices);
        memcpy(search->passes.tallies, passes.tallies,
               run->problem->tiling.count * sizeof *passes.tallies);
    }
}

static void bound(struct search *search) {
    const struct cover_run *run = search->run;
    struct cover_plan *plan = search->plan;
    struct arena_mark mark = run->arena->top;
    struct round round = {.allowance = search->allowance};
    round_run(run, &search->rows, &round);
    plan->bound = round.bound > plan->bound ? round.bound : plan->bound;
    if (round.count >= 0 && round.count < plan->count && goes_on(search)) {
        try_rival(search, &round);
    }
    if (!round.solved) {
        search->allowance = lesser(search->allowance * 5 / 2, MOST_ALLOWANCE);
    }
    arena_release(run->arena, mark);
}

void whole_search(const struct cover_run *run, struct cover_plan *plan, struct whole_goal goal) {
    struct arena_mark mark = run->arena->top;
    struct search search = {run, plan, goal, .patience = FIRST_PATIENCE};
    if (goes_on(&search) && rows_open(&search.rows, run) &&
        passes_open(&search.passes, run, plan, &search.rows)) {
        uint64_t start = work_of(&search);
        for (int i = 0; i < FIRST_PASSES && goes_on(&search); i++) {
            pass(&search);
        }
        search.allowance = work_of(&search) - start + LEAST_ALLOWANCE;
        while (goes_on(&search)) {
            start = work_of(&search);
            bound(&search);
            uint64_t end = work_of(&search) + (work_of(&search) - start) * 3 / 2;
            while (work_of(&search) <= end && goes_on(&search)) {
                pass(&search);
            }
        }
    }
    rows_close(&search.rows);
    arena_release(run->arena, mark);
}
