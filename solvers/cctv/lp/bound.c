/* Turns prices into a lower bound, in whole numbers.
 *
 * Every solution satisfies each row: "this term is dark or a ray lights it", and each cut. So its
 * cost cannot rise if a price of 0 or more times the row's surplus is subtracted. What is left is
 * a constant, a sum over the terms and a sum over the cameras, and each of those can be minimised
 * on its own. The prices are rounded first and no floating point follows, so poor prices can make
 * the bound weak but never wrong.
 */
#include "solvers/cctv/lp/bound.h"

struct ledger {
    int64_t bound;
    int64_t *unpaid;                     /* by term: its load less all prices on it */
    int64_t *sums;                       /* by stretch: the prices of those before it */
    int64_t (*gains)[CCTV_MOST_FACINGS]; /* by camera: the prices that each facing collects */
};

static int64_t in_units(float price) {
    return (int64_t)(price * CCTV_PRICE_UNIT + 0.5F);
}

static void price_terms(const struct cctv_relaxation *lp, struct ledger *ledger) {
    const struct cctv_model *model = lp->model;
    for (int t = 0; t < cctv_model_terms(model); t++) {
        struct cctv_crossing term = cctv_model_term(model, t);
        int64_t price = in_units(lp->prices[t]);
        ledger->bound += price;
        ledger->unpaid[t] = (int64_t)term.load * CCTV_PRICE_UNIT - price;
        ledger->sums[term.row + 1] += price;
        ledger->sums[term.column + 1] += price;
    }
    for (int s = 0; s < model->stretch_count; s++) {
        ledger->sums[s + 1] += ledger->sums[s];
    }
}

static void price_cuts(const struct cctv_relaxation *lp, struct ledger *ledger) {
    for (const struct cctv_cut *cut = lp->cuts; cut < lp->cuts + lp->cut_count; cut++) {
        const uint32_t *item = lp->items + cut->first_item;
        int64_t price = in_units(cut->price);
        ledger->bound += price * cut->least;
        for (const uint32_t *end = item + cut->term_count; item < end; item++) {
            ledger->unpaid[*item] -= price;
        }
        for (const uint32_t *end = item + cut->camera_count; item < end; item++) {
            for (int k = 0; k < CCTV_MOST_FACINGS; k++) {
                ledger->gains[cctv_item_camera(*item)][k] +=
                    price * cctv_item_coefficient(*item, k);
            }
        }
    }
}

/* Charges the camera's best gain, and leaves in its place what each facing would add. */
static void settle_camera(const struct cctv_relaxation *lp, struct ledger *ledger, int i) {
    const struct cctv_camera *camera = &lp->model->cameras[i];
    int64_t *gains = ledger->gains[i];
    int64_t best = 0;
    for (int k = 0; k < camera->count; k++) {
        for (int way = 0; way < CCTV_WAYS; way++) {
            struct cctv_ray ray = cctv_ray(camera, way);
            gains[k] +=
                (camera->facings[k] >> way & 1) * (ledger->sums[ray.end] - ledger->sums[ray.begin]);
        }
        best = (lp->allowed[i] >> k & 1) && gains[k] > best ? gains[k] : best;
    }
    ledger->bound -= best;
    for (int k = 0; k < camera->count; k++) {
        gains[k] = best - gains[k];
    }
}

static void bar_facings(struct cctv_relaxation *lp, const struct ledger *ledger, int cutoff) {
    for (int i = 0; i < lp->model->camera_count; i++) {
        for (int k = 0; k < lp->model->cameras[i].count; k++) {
            if (ledger->bound + ledger->gains[i][k] > (int64_t)(cutoff - 1) * CCTV_PRICE_UNIT) {
                lp->allowed[i] &= ~(1 << k);
            }
        }
    }
}

int64_t cctv_bound(struct cctv_run *run, struct cctv_relaxation *lp, int cutoff) {
    const struct cctv_model *model = lp->model;
    if (!cctv_spend(run, 6 * cctv_model_pass(model) + 4 * (uint64_t)lp->item_count)) {
        return 0;
    }
    struct arena_mark mark = run->arena.top;
    struct ledger ledger = {
        .bound = (int64_t)model->base * CCTV_PRICE_UNIT,
        .unpaid = arena_take(&run->arena, cctv_model_terms(model), sizeof *ledger.unpaid),
        .sums = arena_take_zeroed(&run->arena, model->stretch_count + 2, sizeof *ledger.sums),
        .gains = arena_take_zeroed(&run->arena, model->camera_count, sizeof *ledger.gains),
    };
    if (run->arena.out_of_memory) {
        return 0;
    }
    price_terms(lp, &ledger);
    price_cuts(lp, &ledger);
    for (int t = 0; t < cctv_model_terms(model); t++) {
        ledger.bound += ledger.unpaid[t] < 0 ? ledger.unpaid[t] : 0;
    }
    for (int i = 0; i < model->camera_count; i++) {
        settle_camera(lp, &ledger, i);
    }
    int64_t bound = ledger.bound > 0 ? ledger.bound : 0;
    if (cctv_in_cells(bound) < cutoff) {
        bar_facings(lp, &ledger, cutoff);
    }
    arena_release(&run->arena, mark);
    return bound;
}
