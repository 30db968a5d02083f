/* Solves the linear relaxation by a first-order method.
 *
 * A camera splits itself into shares of its facings, and a term is as dark as the shares that
 * light it fall short of 1. Each term and each cut has a price. Shares move toward the facings
 * whose rays collect the highest prices, and prices rise where a term or cut is short and fall
 * where it is not (primal-dual hybrid gradient, with a step size for each row and column).
 *
 * Rays are ranges, so running sums make an iteration linear in the model. Nothing here needs to be
 * accurate: bound.c turns any prices at all into a sound bound.
 */
#include "solvers/cctv/lp/pdhg.h"

#include <string.h>

enum { PATTERNS = 256, ITEMS_PER_CUT = 14, MOST_CUTS = 200000 };

typedef int quad_mask __attribute__((vector_size(sizeof(cctv_quad))));

static const cctv_quad ZERO = {0};
static const float MOST_PRICE = 1e6F;
static const float DARK_SCALE = 0.5F;

static float clamp(float value, float most) {
    value = value > 0 ? value : 0;
    return value < most ? value : most;
}

static cctv_quad positive_part(cctv_quad quad) {
    return (cctv_quad)((quad_mask)quad & (quad > ZERO));
}

static float total(cctv_quad quad) {
    return (quad[0] + quad[2]) + (quad[1] + quad[3]);
}

/* 1 for each facing that lights this way, and 0 for the others. */
static cctv_quad lighting(const struct cctv_camera *camera, int way) {
    quad_mask facings = {camera->facings[0], camera->facings[1], camera->facings[2],
                         camera->facings[3]};
    return __builtin_convertvector(facings >> way & 1, cctv_quad);
}

/* The nearest shares that add up to 1: all are lowered alike, and stop at 0. The right amount is
 * the largest (sum - 1) / count over the sets "all that are at least this one". */
static cctv_quad project(cctv_quad quad) {
    cctv_quad sums = quad - 1;
    quad_mask counts = {1, 1, 1, 1};
    cctv_quad other = quad;
    for (int k = 1; k < CCTV_MOST_FACINGS; k++) {
        other = (cctv_quad){other[1], other[2], other[3], other[0]};
        quad_mask larger = other >= quad;
        sums += (cctv_quad)((quad_mask)other & larger);
        counts -= larger;
    }
    cctv_quad amounts = sums / __builtin_convertvector(counts, cctv_quad);
    float amount = amounts[0];
    for (int k = 1; k < CCTV_MOST_FACINGS; k++) {
        amount = amounts[k] > amount ? amounts[k] : amount;
    }
    return positive_part(quad - amount);
}

/* Leaves in `sums` the running sum, over the stretches, of the values of their terms. */
static void sum_by_stretch(struct cctv_relaxation *lp, const float *values) {
    int count = lp->model->stretch_count;
    float *totals = lp->stretch_prices;
    memcpy(totals, values, count * sizeof *totals);
    double sum = 0;
    for (int s = 0; s < count; s++) { /* a column comes after all rows that cross it */
        float own = totals[s];
        for (int t = lp->first_crossings[s]; t < lp->first_crossings[s + 1]; t++) {
            own += values[t];
            totals[lp->columns[t]] += values[t];
        }
        lp->sums[s] = sum;
        sum += own;
    }
    lp->sums[count] = sum;
}

static float ray_sum(const struct cctv_relaxation *lp, const struct cctv_camera *camera, int way) {
    struct cctv_ray ray = cctv_ray(camera, way);
    return (float)(lp->sums[ray.end] - lp->sums[ray.begin]);
}

static void light_ray(struct cctv_relaxation *lp, struct cctv_ray ray, float amount) {
    lp->lights[ray.begin] += amount;
    lp->lights[ray.end] -= amount;
}

/* Turns what light_ray has left into each term's cover. */
static void cover_terms(struct cctv_relaxation *lp) {
    int count = lp->model->stretch_count;
    float *lights = lp->lights;
    double light = 0;
    for (int s = 0; s < count; s++) {
        light += lights[s];
        lp->covers[s] = (float)light;
    }
    for (int s = 0; s < count; s++) {
        float row = lp->covers[s];
        for (int t = lp->first_crossings[s]; t < lp->first_crossings[s + 1]; t++) {
            lp->covers[t] = row + lp->covers[lp->columns[t]];
        }
    }
    memset(lights, 0, (count + 1) * sizeof *lights);
}

static void move_shares(struct cctv_relaxation *lp) {
    const float BARRED = -1e6F;
    sum_by_stretch(lp, lp->prices);
    for (int i = 0; i < lp->model->camera_count; i++) {
        const struct cctv_camera *camera = &lp->model->cameras[i];
        cctv_quad gains = lp->gains[i];
        cctv_quad ways[CCTV_WAYS];
        for (int way = 0; way < CCTV_WAYS; way++) {
            ways[way] = lighting(camera, way);
            gains += ways[way] * ray_sum(lp, camera, way);
        }
        quad_mask barred = ((quad_mask){1, 2, 4, 8} & lp->allowed[i]) == 0;
        cctv_quad old = lp->shares[i];
        cctv_quad shares = project(old + gains * lp->share_steps[i] +
                                   (cctv_quad)(barred & (quad_mask)(ZERO + BARRED)));
        cctv_quad extrapolated = shares + (shares - old);
        lp->shares[i] = shares;
        lp->extrapolated[i] = extrapolated;
        lp->gains[i] = ZERO;
        for (int way = 0; way < CCTV_WAYS; way++) {
            light_ray(lp, cctv_ray(camera, way), total(ways[way] * extrapolated));
        }
    }
    cover_terms(lp);
}

static void move_terms(const struct cctv_relaxation *lp, float *restrict darks,
                       float *restrict extrapolated, float *restrict prices,
                       float *restrict cut_prices) {
    for (int t = 0, count = cctv_model_terms(lp->model); t < count; t++) {
        float old = darks[t];
        float dark = clamp(old + lp->dark_steps[t] * (prices[t] + cut_prices[t] - lp->loads[t]), 1);
        float extrapolated_dark = dark + (dark - old);
        darks[t] = dark;
        extrapolated[t] = extrapolated_dark;
        cut_prices[t] = 0;
        prices[t] = clamp(prices[t] + lp->price_steps[t] * (1 - lp->covers[t] - extrapolated_dark),
                          lp->loads[t]);
    }
}

/* Credits a cut's terms and facings with its price. */
static void pay(struct cctv_relaxation *lp, const struct cctv_cut *cut) {
    const uint32_t *item = lp->items + cut->first_item;
    float price = cut->price;
    for (const uint32_t *end = item + cut->term_count; item < end; item++) {
        lp->cut_prices[*item] += price;
    }
    for (const uint32_t *end = item + cut->camera_count; item < end; item++) {
        lp->gains[cctv_item_camera(*item)] += lp->patterns[*item % PATTERNS] * price;
    }
}

static void move_cuts(struct cctv_relaxation *lp) {
    for (struct cctv_cut *cut = lp->cuts; cut < lp->cuts + lp->cut_count; cut++) {
        const uint32_t *item = lp->items + cut->first_item;
        float shortfall = cut->least;
        for (const uint32_t *end = item + cut->term_count; item < end; item++) {
            shortfall -= lp->extrapolated_darks[*item];
        }
        cctv_quad taken = ZERO;
        for (const uint32_t *end = item + cut->camera_count; item < end; item++) {
            taken += lp->patterns[*item % PATTERNS] * lp->extrapolated[cctv_item_camera(*item)];
        }
        cut->price = clamp(cut->price + cut->step * (shortfall - total(taken)), MOST_PRICE);
        if (cut->price > 0) {
            pay(lp, cut);
        }
    }
}

/* A cut's price can rise to about the least load among its terms. */
static float weight_of(const struct cctv_relaxation *lp, const struct cctv_cut *cut) {
    float least = MOST_PRICE;
    for (int i = 0; i < cut->term_count; i++) {
        float load = lp->loads[lp->items[cut->first_item + i]];
        least = load < least ? load : least;
    }
    return least + 1;
}

/* Diagonal preconditioning. Each constraint is weighted by its load, and the step of its price is
 * that weight over its number of entries. The step of a variable is 1 over the summed weights of
 * its constraints. Shares get twice that, as raising one share lowers another. */
static void choose_steps(struct cctv_relaxation *lp) {
    const struct cctv_model *model = lp->model;
    for (int i = 0; i < model->camera_count; i++) {
        for (int way = 0; way < CCTV_WAYS; way++) {
            light_ray(lp, cctv_ray(&model->cameras[i], way), 1);
        }
    }
    cover_terms(lp);
    for (int t = 0; t < cctv_model_terms(model); t++) {
        lp->price_steps[t] = lp->loads[t] / (lp->covers[t] + DARK_SCALE);
        lp->dark_steps[t] = lp->loads[t] + 1e-3F;
    }
    sum_by_stretch(lp, lp->loads);
    for (int i = 0; i < model->camera_count; i++) {
        lp->share_steps[i] = 0;
        for (int way = 0; way < CCTV_WAYS; way++) {
            lp->share_steps[i] += ray_sum(lp, &model->cameras[i], way);
        }
    }
    for (struct cctv_cut *cut = lp->cuts; cut < lp->cuts + lp->cut_count; cut++) {
        const uint32_t *item = lp->items + cut->first_item;
        float weight = weight_of(lp, cut);
        cut->step = lp->step_scale * weight /
                    (DARK_SCALE * (float)cut->term_count + (float)cut->camera_count);
        for (const uint32_t *end = item + cut->term_count; item < end; item++) {
            lp->dark_steps[*item] += weight;
        }
        for (const uint32_t *end = item + cut->camera_count; item < end; item++) {
            lp->share_steps[cctv_item_camera(*item)] += weight;
        }
    }
    for (int t = 0; t < cctv_model_terms(model); t++) {
        lp->dark_steps[t] = DARK_SCALE / lp->dark_steps[t];
    }
    for (int i = 0; i < model->camera_count; i++) {
        lp->share_steps[i] = 2 * lp->step_scale / lp->share_steps[i];
    }
}

bool cctv_pdhg_iterate(struct cctv_run *run, struct cctv_relaxation *lp, int iterations) {
    const struct cctv_model *model = lp->model;
    uint64_t work = 30 * model->camera_count + 4 * model->stretch_count +
                    3 * cctv_model_terms(model) + 10 * lp->cut_count + 2 * lp->item_count;
    if (!cctv_spend(run, work)) {
        return false;
    }
    choose_steps(lp);
    for (int i = 0; i < iterations && cctv_spend(run, work); i++) {
        move_shares(lp);
        move_terms(lp, lp->darks, lp->extrapolated_darks, lp->prices, lp->cut_prices);
        move_cuts(lp);
    }
    return !cctv_halted(run);
}

void cctv_pdhg_damp(struct cctv_relaxation *lp) {
    lp->step_scale = 1 + (lp->step_scale - 1) * 0.7F;
}

void cctv_lp_round(const struct cctv_relaxation *lp, uint8_t *facings) {
    for (int i = 0; i < lp->model->camera_count; i++) {
        const struct cctv_camera *camera = &lp->model->cameras[i];
        int best = 0;
        for (int k = 1; k < camera->count; k++) {
            best = lp->shares[i][k] > lp->shares[i][best] ? k : best;
        }
        facings[camera->id] = camera->facings[best];
    }
}

static bool take_room(struct cctv_run *run, struct cctv_relaxation *lp) {
    int cameras = lp->model->camera_count;
    int stretches = lp->model->stretch_count + 1;
    int terms = cctv_model_terms(lp->model);
    cctv_quad **quads[] = {&lp->shares, &lp->extrapolated, &lp->gains};
    for (size_t i = 0; i < sizeof quads / sizeof *quads; i++) {
        *quads[i] = arena_take_zeroed(&run->arena, cameras, sizeof(cctv_quad));
    }
    float **by_term[] = {&lp->loads,  &lp->darks,       &lp->extrapolated_darks, &lp->dark_steps,
                         &lp->prices, &lp->price_steps, &lp->cut_prices,         &lp->covers};
    for (size_t i = 0; i < sizeof by_term / sizeof *by_term && cctv_spend(run, 2 * terms); i++) {
        *by_term[i] = arena_take_zeroed(&run->arena, terms, sizeof(float));
    }
    lp->allowed = arena_take(&run->arena, cameras, sizeof *lp->allowed);
    lp->share_steps = arena_take(&run->arena, cameras, sizeof *lp->share_steps);
    lp->columns = arena_take(&run->arena, terms, sizeof *lp->columns);
    lp->first_crossings = arena_take_zeroed(&run->arena, stretches, sizeof *lp->first_crossings);
    lp->lights = arena_take_zeroed(&run->arena, stretches, sizeof *lp->lights);
    lp->stretch_prices = arena_take(&run->arena, stretches, sizeof *lp->stretch_prices);
    lp->sums = arena_take(&run->arena, stretches, sizeof *lp->sums);
    lp->cut_room = 2 * terms < MOST_CUTS ? 2 * terms : MOST_CUTS;
    lp->item_room = lp->cut_room * ITEMS_PER_CUT;
    lp->cuts = arena_take(&run->arena, lp->cut_room, sizeof *lp->cuts);
    lp->items = arena_take(&run->arena, lp->item_room, sizeof *lp->items);
    lp->patterns = arena_take(&run->arena, PATTERNS, sizeof *lp->patterns);
    return cctv_spend(run, 4 * cctv_model_pass(lp->model));
}

bool cctv_pdhg_start(struct cctv_run *run, const struct cctv_model *model,
                     struct cctv_relaxation *lp) {
    *lp = (struct cctv_relaxation){.model = model, .step_scale = 2};
    if (!take_room(run, lp)) {
        return false;
    }
    for (int i = 0; i < model->camera_count; i++) {
        lp->allowed[i] = (1 << model->cameras[i].count) - 1;
    }
    for (int t = 0; t < cctv_model_terms(model); t++) {
        struct cctv_crossing term = cctv_model_term(model, t);
        lp->columns[t] = term.column;
        lp->loads[t] = (float)term.load;
        lp->prices[t] = lp->loads[t] / 2;
        lp->first_crossings[term.row + 1] += t >= model->stretch_count;
    }
    lp->first_crossings[0] = model->stretch_count;
    for (int s = 0; s < model->stretch_count; s++) {
        lp->first_crossings[s + 1] += lp->first_crossings[s];
    }
    for (int byte = 0; byte < PATTERNS; byte++) {
        quad_mask coefficients = {byte, byte >> 2, byte >> 4, byte >> 6};
        lp->patterns[byte] = __builtin_convertvector(coefficients & 3, cctv_quad);
    }
    return true;
}
