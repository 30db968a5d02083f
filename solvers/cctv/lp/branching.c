/* Finds where the gap between the best facings and the bound comes from.
 *
 * Most fractional shares are mere ties, and branching on them gains nothing. But the gap is a sum
 * of local amounts: a dark term that its prices do not pay for in full, a priced term that is lit
 * twice, a priced cut with room to spare. A fractional camera that sees such terms is the one to
 * fix.
 */
#include "solvers/cctv/lp/branching.h"

/* Added to every camera, so that the shares alone decide where no term adds to the gap. */
static const float LEAST_GAP = 0.01F;

static int lights_on(const int *lights, struct cctv_crossing term) {
    return lights[term.row] + lights[term.column];
}

static void charge(double *gaps, struct cctv_crossing term, float amount) {
    gaps[term.row + 1] += amount;
    gaps[term.column + 1] += amount;
}

static int surplus_of(const struct cctv_relaxation *lp, const struct cctv_cut *cut,
                      const uint8_t *facings, const int *lights) {
    const uint32_t *item = lp->items + cut->first_item;
    int surplus = -cut->least;
    for (const uint32_t *end = item + cut->term_count; item < end; item++) {
        surplus += lights_on(lights, cctv_model_term(lp->model, (int)*item)) == 0;
    }
    for (const uint32_t *end = item + cut->camera_count; item < end; item++) {
        const struct cctv_camera *camera = &lp->model->cameras[cctv_item_camera(*item)];
        for (int k = 0; k < camera->count; k++) {
            surplus +=
                camera->facings[k] == facings[camera->id] ? cctv_item_coefficient(*item, k) : 0;
        }
    }
    return surplus;
}

/* By stretch: how much of the gap comes from the terms of all stretches before it. */
static void sum_gaps(const struct cctv_relaxation *lp, const uint8_t *facings, const int *lights,
                     double *gaps) {
    const struct cctv_model *model = lp->model;
    for (int t = 0; t < cctv_model_terms(model); t++) {
        struct cctv_crossing term = cctv_model_term(model, t);
        int lit = lights_on(lights, term);
        float reduced_cost = lp->loads[t] - lp->prices[t] - lp->cut_prices[t];
        charge(gaps, term,
               lit                ? lp->prices[t] * (float)(lit - 1)
               : reduced_cost > 0 ? reduced_cost
                                  : 0);
    }
    for (const struct cctv_cut *cut = lp->cuts; cut < lp->cuts + lp->cut_count; cut++) {
        float amount = cut->price * (float)surplus_of(lp, cut, facings, lights);
        for (int i = 0; i < cut->term_count && amount > 0; i++) {
            int t = (int)lp->items[cut->first_item + i];
            charge(gaps, cctv_model_term(model, t), amount / (float)cut->term_count);
        }
    }
    for (int s = 0; s < model->stretch_count; s++) {
        gaps[s + 1] += gaps[s];
    }
}

static bool pick(const struct cctv_relaxation *lp, const double *gaps, struct cctv_branch *choice) {
    bool found = false;
    float best = 0;
    for (int i = 0; i < lp->model->camera_count; i++) {
        const struct cctv_camera *camera = &lp->model->cameras[i];
        float gap = LEAST_GAP;
        for (int way = 0; way < CCTV_WAYS; way++) {
            struct cctv_ray ray = cctv_ray(camera, way);
            float share = cctv_lp_share(camera, lp->shares[i], way);
            gap += (float)(gaps[ray.end] - gaps[ray.begin]) * 4 * share * (1 - share);
        }
        int allowed = lp->allowed[i];
        for (int rest = allowed & (allowed - 1) ? allowed : 0; rest; rest &= rest - 1) {
            int k = __builtin_ctz(rest);
            float score = gap * lp->shares[i][k] * (1 - lp->shares[i][k]);
            if (!found || score > best) {
                found = true;
                best = score;
                *choice = (struct cctv_branch){i, k};
            }
        }
    }
    return found;
}

bool cctv_choose_branch(struct cctv_run *run, const struct cctv_relaxation *lp,
                        const uint8_t *facings, struct cctv_branch *choice) {
    const struct cctv_model *model = lp->model;
    struct arena_mark mark = run->arena.top;
    int *lights = arena_take(&run->arena, model->stretch_count + 1, sizeof *lights);
    double *gaps = arena_take_zeroed(&run->arena, model->stretch_count + 2, sizeof *gaps);
    bool found = false;
    if (cctv_spend(run, 10 * cctv_model_pass(model) + 10 * (uint64_t)lp->item_count)) {
        cctv_model_cost(model, facings, lights);
        sum_gaps(lp, facings, lights, gaps);
        found = pick(lp, gaps, choice);
    }
    arena_release(&run->arena, mark);
    return found;
}
