/* The schedule: which technique works on which part, and when.
 *
 * The search may be stopped at any moment, so all parts get each cheap step before any gets a dear
 * one. Small parts are eliminated and large ones get a quick descent; then large ones are
 * eliminated; then those still open take turns at branch and cut, with ever longer turns.
 */
#include "solvers/cctv/schedule.h"

#include <limits.h>

#include "solvers/cctv/eliminate/eliminate.h"
#include "solvers/cctv/improve/anneal.h"
#include "solvers/cctv/lp/branch_and_cut.h"
#include "solvers/cctv/presolve/components.h"

enum {
    LARGE_CAMERAS = 200,
    MORE_BITS = 4,
    FIRST_TURN_PASSES = 5000,
    LONGEST_TURN_PASSES = 1 << 30,
    TURN_GROWTH = 4,
};

static bool is_large(const struct cctv_part *part) {
    return part->model->camera_count >= LARGE_CAMERAS;
}

static void descend_from_trial(struct cctv_run *run, struct cctv_part *part) {
    struct arena_mark mark = run->arena.top;
    struct cctv_annealer annealer;
    if (cctv_anneal_start(run, part->model, part->trial, &annealer)) {
        cctv_anneal(run, &annealer, 0, 0);
        /* Facings that have not been counted yet may still be the better ones. */
        if (part->cost < INT_MAX ||
            annealer.cost <= cctv_model_cost(part->model, part->facings, annealer.lights)) {
            cctv_part_offer(part, annealer.cost);
        }
    }
    arena_release(&run->arena, mark);
}

static void descend(struct cctv_run *run, struct cctv_part *part) {
    cctv_copy_facings(part->model, part->facings, part->trial);
    descend_from_trial(run, part);
}

/* Larger tables are tried while the gap is so small that they are likely to close it. */
static void eliminate(struct cctv_run *run, struct cctv_part *part) {
    bool promising = cctv_suits_elimination(part->model);
    for (int bits = run->limits.table_bits; promising && bits <= CCTV_MOST_TABLE_BITS;
         bits += MORE_BITS) {
        int bound = 0;
        enum cctv_outcome outcome = cctv_eliminate(run, part->model, bits, part->trial, &bound);
        cctv_part_raise(part, bound);
        if (outcome == CCTV_SOLVED) {
            cctv_part_offer(part, bound);
        } else if (outcome == CCTV_BOUNDED) {
            descend_from_trial(run, part);
        }
        promising = outcome == CCTV_BOUNDED && cctv_part_is_open(part) &&
                    part->cost - part->bound <= part->model->camera_count >> (bits / 2 + 1);
    }
}

static void descend_and_eliminate(struct cctv_run *run, struct cctv_part *parts, int count) {
    for (struct cctv_part *part = parts; part < parts + count && !cctv_halted(run); part++) {
        if (!is_large(part)) {
            eliminate(run, part);
        }
        if (part->cost == INT_MAX) {
            descend(run, part);
        }
    }
    for (struct cctv_part *part = parts; part < parts + count && !cctv_halted(run); part++) {
        if (is_large(part) && cctv_part_is_open(part)) {
            eliminate(run, part);
        }
    }
}

/* The largest open part, or NULL. */
static struct cctv_part *largest_open(struct cctv_part *parts, int count) {
    struct cctv_part *largest = NULL;
    for (struct cctv_part *part = parts; part < parts + count; part++) {
        if (cctv_part_is_open(part) &&
            (!largest || cctv_model_pass(part->model) > cctv_model_pass(largest->model))) {
            largest = part;
        }
    }
    return largest;
}

static void take_turn(struct cctv_run *run, struct cctv_part *part, uint64_t passes) {
    cctv_branch_and_cut(run, part, run->budget->work + passes * cctv_model_pass(part->model));
}

/* A turn starts afresh, so that only one part at a time holds memory. The largest part goes last,
 * and its turn has no end if all others are closed. */
static void take_turns(struct cctv_run *run, struct cctv_part *parts, int count) {
    uint64_t passes = FIRST_TURN_PASSES;
    for (struct cctv_part *last; !cctv_halted(run) && (last = largest_open(parts, count));) {
        bool alone = true;
        for (struct cctv_part *part = parts; part < parts + count && !cctv_halted(run); part++) {
            if (part != last && cctv_part_is_open(part)) {
                take_turn(run, part, passes);
                alone &= !cctv_part_is_open(part);
            }
        }
        take_turn(run, last, alone ? LONGEST_TURN_PASSES : passes);
        passes *= passes < LONGEST_TURN_PASSES ? TURN_GROWTH : 1;
    }
}

/* Once every part has a cost, each keeps the totals current as it moves. */
static void start_reporting(const struct cctv_run *run, int base, struct cctv_part *parts,
                            int count) {
    if (!run->progress || cctv_halted(run)) {
        return;
    }
    int64_t answer = base;
    int64_t bound = base;
    for (struct cctv_part *part = parts; part < parts + count; part++) {
        answer += part->cost;
        bound += part->bound;
        part->progress = run->progress;
    }
    run->progress->lower_bound = bound;
    run->progress->answer = answer;
}

int cctv_schedule(struct cctv_run *run, const struct cctv_model *model, uint8_t *facings,
                  size_t ids) {
    struct arena_mark mark = run->arena.top;
    int count = 0;
    const struct cctv_model *models = cctv_components(run, model, &count);
    struct cctv_part *parts = arena_take(&run->arena, count, sizeof *parts);
    uint8_t *trial = arena_take(&run->arena, ids, sizeof *trial);
    int bound = model->base;
    if (!cctv_halted(run)) {
        for (int i = 0; i < count; i++) {
            parts[i] = (struct cctv_part){&models[i], NULL, trial, INT_MAX, 0, NULL};
            parts[i].facings = facings;
        }
        descend_and_eliminate(run, parts, count);
        start_reporting(run, model->base, parts, count);
        take_turns(run, parts, count);
        for (int i = 0; i < count; i++) {
            bound += parts[i].bound;
        }
    }
    arena_release(&run->arena, mark);
    return bound;
}
