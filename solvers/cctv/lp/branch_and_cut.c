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

struct tree {
    struct cctv_run *run;
    struct cctv_part *part;
    uint64_t until;
    struct cctv_relaxation lp;
    struct cctv_annealer annealer; /* on the part's trial facings */
    struct groups stretch_rays;
    bool cutting;
    int rounds;
    uint64_t polish_work;
    uint64_t anneal_work;
    uint64_t start;
    int sweeps;
};

static bool is_over(const struct tree *tree) {
    return tree->run->budget->work >= tree->until || cctv_halted(tree->run) ||
           !cctv_part_is_open(tree->part);
}

/* Facings are barred once they cannot beat the best, so a bound speaks only of better choices. */
static void raise_bound(struct cctv_part *part, int bound) {
    cctv_part_raise(part, bound < part->cost ? bound : part->cost);
}

static void descend(struct tree *tree) {
    cctv_anneal(tree->run, &tree->annealer, 0, 0);
    cctv_part_offer(tree->part, tree->annealer.cost);
}

static void polish(struct tree *tree) {
    struct cctv_part *part = tree->part;
    cctv_copy_facings(part->model, part->facings, part->trial);
    cctv_polish(tree->run, &tree->lp, part->trial);
    descend(tree);
}

static void anneal(struct tree *tree) {
    struct cctv_part *part = tree->part;
    float temperature = 0.5F * (float)part->cost / (float)part->model->camera_count;
    cctv_copy_facings(part->model, part->facings, part->trial);
    if (cctv_anneal(tree->run, &tree->annealer, temperature, tree->sweeps)) {
        cctv_part_offer(part, tree->annealer.cost);
    }
    tree->sweeps *= tree->sweeps < 1 << 16 ? 2 : 1;
}

/* Runs a heuristic if it has had no more than one in `ratio` of the work so far. */
static void run_within_share(struct tree *tree, void (*heuristic)(struct tree *), uint64_t *spent,
                             int ratio) {
    uint64_t before = tree->run->budget->work;
    if (!is_over(tree) && *spent * ratio <= before - tree->start) {
        heuristic(tree);
        *spent += tree->run->budget->work - before;
    }
}

static void run_heuristics(struct tree *tree) {
    struct cctv_part *part = tree->part;
    cctv_lp_round(&tree->lp, part->trial);
    descend(tree);
    if (tree->rounds > 3) {
        run_within_share(tree, polish, &tree->polish_work, 6);
        run_within_share(tree, anneal, &tree->anneal_work,
                         part->cost - part->bound > part->cost / 100 ? 4 : 30);
    }
}

/* Returns the bound, in price units. The first rounds are short, for an early one. */
static int64_t run_round(struct tree *tree) {
    int iterations = tree->run->limits.iterations;
    int round = tree->rounds++;
    if (tree->cutting && round > 1) {
        cctv_separate_cycles(tree->run, &tree->lp, &tree->stretch_rays);
    }
    cctv_pdhg_iterate(tree->run, &tree->lp, round < 2 ? iterations / (3 - round) : iterations);
    return cctv_bound(tree->run, &tree->lp, tree->part->cost);
}

/* Goes on until the node's bound reaches the best cost or stalls. Returns the bound, in cells. */
static int solve_node(struct tree *tree, int depth) {
    struct cctv_part *part = tree->part;
    int64_t bound = 0;
    int64_t earlier[3] = {0};
    for (int round = 0; !is_over(tree); round++) {
        int64_t latest = run_round(tree);
        if (latest < bound) {
            cctv_pdhg_damp(&tree->lp);
        }
        bound = latest > bound ? latest : bound;
        if (depth == 0) {
            raise_bound(part, cctv_in_cells(bound));
        }
        if (cctv_in_cells(bound) < part->cost && !is_over(tree)) {
            run_heuristics(tree);
        }
        int64_t gap = (int64_t)(part->cost - 1) * CCTV_PRICE_UNIT - bound;
        int64_t gain = bound - earlier[round % 3];
        earlier[round % 3] = bound;
        if (gap < 0 ||
            (round >= 3 && gain * tree->run->limits.patience <= gap * (depth ? 10 : 1))) {
            break;
        }
    }
    return cctv_in_cells(bound);
}

/* The cost of the one choice that is still allowed. */
static int evaluate_leaf(struct tree *tree) {
    const struct cctv_model *model = tree->part->model;
    for (int i = 0; i < model->camera_count; i++) {
        const struct cctv_camera *camera = &model->cameras[i];
        tree->part->trial[camera->id] = camera->facings[__builtin_ctz(tree->lp.allowed[i])];
    }
    int cost = cctv_model_cost(model, tree->part->trial, tree->annealer.lights);
    cctv_part_offer(tree->part, cost);
    return cost;
}

/* Returns a bound for the allowed choices that cost less than the best, and may bar some. */
static int explore(struct tree *tree, int depth) {
    struct cctv_run *run = tree->run;
    struct cctv_relaxation *lp = &tree->lp;
    int bound = solve_node(tree, depth);
    if (bound >= tree->part->cost || is_over(tree) || depth == MOST_DEPTH) {
        return bound;
    }
    struct cctv_branch choice;
    if (!cctv_choose_branch(run, lp, tree->part->facings, &choice)) {
        return cctv_halted(run) ? bound : evaluate_leaf(tree);
    }
    struct arena_mark mark = run->arena.top;
    int count = lp->model->camera_count;
    uint8_t *allowed = arena_take(&run->arena, count, sizeof *allowed);
    if (!allowed) {
        return bound;
    }
    memcpy(allowed, lp->allowed, count);
    lp->allowed[choice.camera] = 1 << choice.place;
    int with = explore(tree, depth + 1);
    memcpy(lp->allowed, allowed, count);
    arena_release(&run->arena, mark);
    lp->allowed[choice.camera] &= ~(1 << choice.place);
    int without = bound < tree->part->cost ? explore(tree, depth + 1) : bound;
    int lower = with < without ? with : without;
    return lower > bound ? lower : bound;
}

void cctv_branch_and_cut(struct cctv_run *run, struct cctv_part *part, uint64_t until) {
    const struct cctv_model *model = part->model;
    struct arena_mark mark = run->arena.top;
    struct tree tree = {.run = run, .part = part, .until = until, .sweeps = 8};
    tree.start = run->budget->work;
    tree.cutting = cctv_model_pass(model) <= MOST_PASS_FOR_CUTS &&
                   cctv_model_stretch_rays(run, model, &tree.stretch_rays);
    if (cctv_anneal_start(run, model, part->trial, &tree.annealer) &&
        cctv_pdhg_start(run, model, &tree.lp)) {
        raise_bound(part, explore(&tree, 0));
    }
    arena_release(&run->arena, mark);
}
