/* Branch and cut, for the parts that are too tangled for elimination.
 *
 * A round moves the relaxation on, takes its bound, rounds its shares to facings and adds cuts.
 * That alone closes most parts. When the bound stalls, the search splits on whether a camera
 * takes a facing. Cuts hold whatever facings are barred, so all nodes share one relaxation.
 */
#include "solvers/cctv/lp/branch_and_cut.h"

#include <string.h>

#include "solvers/cctv/improve/anneal.h"
#include "solvers/cctv/improve/polish.h"
#include "solvers/cctv/lp/bound.h"
#include "solvers/cctv/lp/branching.h"
#include "solvers/cctv/lp/cycles.h"

enum {
    MOST_DEPTH = 64,
    /* Cuts for a model with a longer pass would take more memory and time than there is. */
    MOST_PASS_FOR_CUTS = 2000000,
};

struct search {
    struct cctv_run *run;
    struct cctv_part *part;
    uint64_t until;
    struct cctv_relaxation lp;
    struct cctv_annealer annealer; /* on the part's trial facings */
    struct groups seers;
    bool cutting;
    int rounds;
    uint64_t polish_work;
    uint64_t anneal_work;
    uint64_t start;
    int sweeps;
};

static bool is_over(const struct search *search) {
    return search->run->budget->work >= search->until || cctv_halted(search->run) ||
           !cctv_part_is_open(search->part);
}

/* Facings are barred once they cannot beat the best, so a bound speaks only of better choices. */
static void raise_bound(struct cctv_part *part, int bound) {
    cctv_part_raise(part, bound < part->cost ? bound : part->cost);
}

static void descend(struct search *search) {
    cctv_anneal(search->run, &search->annealer, 0, 0);
    cctv_part_offer(search->part, search->annealer.cost);
}

static void polish(struct search *search) {
    struct cctv_part *part = search->part;
    cctv_model_adopt(part->model, part->facings, part->trial);
    cctv_polish(search->run, &search->lp, part->trial);
    descend(search);
}

static void anneal(struct search *search) {
    struct cctv_part *part = search->part;
    float temperature = 0.5F * (float)part->cost / (float)part->model->camera_count;
    cctv_model_adopt(part->model, part->facings, part->trial);
    cctv_anneal(search->run, &search->annealer, temperature, search->sweeps);
    cctv_part_offer(part, search->annealer.cost);
    search->sweeps *= search->sweeps < 1 << 16 ? 2 : 1;
}

/* Runs a heuristic if it has had no more than one in `ratio` of the work so far. */
static void ration(struct search *search, void (*heuristic)(struct search *), uint64_t *spent,
                   int ratio) {
    uint64_t before = search->run->budget->work;
    if (!is_over(search) && *spent * ratio <= before - search->start) {
        heuristic(search);
        *spent += search->run->budget->work - before;
    }
}

static void seek_facings(struct search *search) {
    struct cctv_part *part = search->part;
    cctv_relax_round(&search->lp, part->trial);
    descend(search);
    if (search->rounds > 3) {
        ration(search, polish, &search->polish_work, 6);
        ration(search, anneal, &search->anneal_work,
               part->cost - part->bound > part->cost / 100 ? 4 : 30);
    }
}

/* Returns the bound, in price units. The first rounds are short, for an early one. */
static int64_t relax_further(struct search *search) {
    int iterations = search->run->limits.iterations;
    int round = search->rounds++;
    if (search->cutting && round > 1) {
        cctv_cut_cycles(search->run, &search->lp, &search->seers);
    }
    cctv_relax_iterate(search->run, &search->lp, round < 2 ? iterations / (3 - round) : iterations);
    return cctv_bound(search->run, &search->lp, search->part->cost);
}

/* Goes on until the node's bound reaches the best cost or stalls. Returns the bound, in cells. */
static int tighten(struct search *search, int depth) {
    struct cctv_part *part = search->part;
    int64_t bound = 0;
    int64_t earlier[3] = {0};
    for (int round = 0; !is_over(search); round++) {
        int64_t latest = relax_further(search);
        if (latest < bound) {
            cctv_relax_calm(&search->lp);
        }
        bound = latest > bound ? latest : bound;
        if (depth == 0) {
            raise_bound(part, cctv_in_cells(bound));
        }
        if (cctv_in_cells(bound) < part->cost && !is_over(search)) {
            seek_facings(search);
        }
        int64_t gap = (int64_t)(part->cost - 1) * CCTV_PRICE_UNIT - bound;
        int64_t gain = bound - earlier[round % 3];
        earlier[round % 3] = bound;
        if (gap < 0 ||
            (round >= 3 && gain * search->run->limits.patience <= gap * (depth ? 10 : 1))) {
            break;
        }
    }
    return cctv_in_cells(bound);
}

/* The cost of the one choice that is still allowed. */
static int settle(struct search *search) {
    const struct cctv_model *model = search->part->model;
    for (int i = 0; i < model->camera_count; i++) {
        const struct cctv_camera *camera = &model->cameras[i];
        search->part->trial[camera->id] = camera->facings[__builtin_ctz(search->lp.allowed[i])];
    }
    int cost = cctv_model_cost(model, search->part->trial, search->annealer.lights);
    cctv_part_offer(search->part, cost);
    return cost;
}

/* Returns a bound for the allowed choices that cost less than the best, and may bar some. */
static int explore(struct search *search, int depth) {
    struct cctv_run *run = search->run;
    struct cctv_relaxation *lp = &search->lp;
    int bound = tighten(search, depth);
    if (bound >= search->part->cost || is_over(search) || depth == MOST_DEPTH) {
        return bound;
    }
    struct cctv_choice choice;
    if (!cctv_blame(run, lp, search->part->facings, &choice)) {
        return cctv_halted(run) ? bound : settle(search);
    }
    struct arena_mark mark = run->arena.top;
    int count = lp->model->camera_count;
    uint8_t *allowed = arena_take(&run->arena, count, sizeof *allowed);
    if (!allowed) {
        return bound;
    }
    memcpy(allowed, lp->allowed, count);
    lp->allowed[choice.camera] = 1 << choice.place;
    int with = explore(search, depth + 1);
    memcpy(lp->allowed, allowed, count);
    arena_release(&run->arena, mark);
    lp->allowed[choice.camera] &= ~(1 << choice.place);
    int without = bound < search->part->cost ? explore(search, depth + 1) : bound;
    int lower = with < without ? with : without;
    return lower > bound ? lower : bound;
}

void cctv_branch(struct cctv_run *run, struct cctv_part *part, uint64_t until) {
    const struct cctv_model *model = part->model;
    struct arena_mark mark = run->arena.top;
    struct search search = {.run = run, .part = part, .until = until, .sweeps = 8};
    search.start = run->budget->work;
    search.cutting =
        cctv_model_pass(model) <= MOST_PASS_FOR_CUTS && cctv_model_seers(run, model, &search.seers);
    if (cctv_anneal_start(run, model, part->trial, &search.annealer) &&
        cctv_relax_start(run, model, &search.lp)) {
        raise_bound(part, explore(&search, 0));
    }
    arena_release(&run->arena, mark);
}
