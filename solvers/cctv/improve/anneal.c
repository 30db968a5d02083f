/* Simulated annealing over the facings.
 *
 * Each stretch keeps what its darkness would cost, so weighing a camera's facings reads only the
 * stretches on its rays, and crossings are visited only when a stretch goes dark or is lit. The
 * rays of one camera share no cell, so their gains add up.
 */
#include "solvers/cctv/improve/anneal.h"

#include <string.h>

bool cctv_anneal_start(struct cctv_run *run, const struct cctv_model *model, uint8_t *facings,
                       struct cctv_annealer *annealer) {
    *annealer = (struct cctv_annealer){
        .model = model,
        .lights = arena_take(&run->arena, model->stretch_count + 1, sizeof(int)),
        .exposures = arena_take(&run->arena, model->stretch_count, sizeof(int)),
    };
    annealer->facings = facings;
    struct groups *groups = &annealer->crossings;
    if (!groups_open(&run->arena, groups, model->stretch_count)) {
        return false;
    }
    const struct cctv_crossing *end = model->crossings + model->crossing_count;
    for (const struct cctv_crossing *crossing = model->crossings; crossing < end; crossing++) {
        for (int item = 0; item < 2; item++) {
            groups_count(groups, crossing->row);
            groups_count(groups, crossing->column);
        }
    }
    if (!cctv_lay_out(run, groups)) {
        return false;
    }
    for (const struct cctv_crossing *crossing = model->crossings; crossing < end; crossing++) {
        groups_put(groups, crossing->row, crossing->column);
        groups_put(groups, crossing->row, crossing->load);
        groups_put(groups, crossing->column, crossing->row);
        groups_put(groups, crossing->column, crossing->load);
    }
    return true;
}

/* Tells the stretches that cross this one that it went dark (1) or was lit (-1). Returns the work.
 */
static int expose(struct cctv_annealer *annealer, int stretch, int sign) {
    const int *items = groups_items(&annealer->crossings, stretch);
    int count = groups_size(&annealer->crossings, stretch);
    for (int i = 0; i < count; i += 2) {
        annealer->exposures[items[i]] += sign * items[i + 1];
    }
    return 10 + count / 2;
}

static void recount(struct cctv_run *run, struct cctv_annealer *annealer) {
    const struct cctv_model *model = annealer->model;
    annealer->cost = cctv_model_cost(model, annealer->facings, annealer->lights);
    memcpy(annealer->exposures, model->loads, model->stretch_count * sizeof *model->loads);
    for (int s = 0; s < model->stretch_count; s++) {
        if (annealer->lights[s] == 0) {
            expose(annealer, s, 1);
        }
    }
    cctv_spend(run, 4 * cctv_model_pass(model));
}

/* What each ray saves by being on. Returns the work. */
static int weigh(const struct cctv_annealer *annealer, const struct cctv_camera *camera,
                 int gains[CCTV_WAYS]) {
    int work = 30;
    for (int way = 0; way < CCTV_WAYS; way++) {
        struct cctv_ray ray = cctv_ray(camera, way);
        int own = annealer->facings[camera->id] >> way & 1;
        int gain = 0;
        for (int s = ray.begin; s < ray.end; s++) {
            gain += annealer->exposures[s] & -(annealer->lights[s] == own);
        }
        gains[way] = gain;
        work += (ray.end - ray.begin) / 2;
    }
    return work;
}

static int turn(struct cctv_annealer *annealer, const struct cctv_camera *camera, int facing) {
    int work = 0;
    for (int ways = facing ^ annealer->facings[camera->id]; ways; ways &= ways - 1) {
        int way = __builtin_ctz(ways);
        struct cctv_ray ray = cctv_ray(camera, way);
        int on = facing >> way & 1;
        int sign = 1 - 2 * on;
        for (int s = ray.begin; s < ray.end; s++) {
            annealer->lights[s] -= sign;
            if (annealer->lights[s] == on) {
                annealer->cost += sign * annealer->exposures[s];
                work += expose(annealer, s, sign);
            }
        }
        work += 15 + ray.end - ray.begin;
    }
    annealer->facings[camera->id] = facing;
    return work;
}

/* Roughly -log of a uniform number: a float's bits are nearly its logarithm. */
static float noise(uint32_t random) {
    float value = (float)(random >> 8 | 1);
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (float)((127 + 24) * (1 << 23) - bits) * (0.6931F / (1 << 23));
}

/* Offers each camera its best other facing. */
static bool sweep(struct cctv_run *run, struct cctv_annealer *annealer, float temperature) {
    const struct cctv_model *model = annealer->model;
    if (cctv_halted(run)) {
        return false;
    }
    for (int i = 0; i < model->camera_count && annealer->cost > model->base; i++) {
        const struct cctv_camera *camera = &model->cameras[i];
        int gains[CCTV_WAYS];
        int work = weigh(annealer, camera, gains);
        int current = annealer->facings[camera->id];
        uint64_t random = rng_next(&run->rng);
        int best = -1;
        for (int k = 0; k < camera->count; k++) {
            int facing = camera->facings[k];
            int tie = (int)(random >> (32 + 4 * k) & 15);
            int score = cctv_facing_sum(facing, gains) << 8 | tie << 4 | facing;
            best = facing != current && score > best ? score : best;
        }
        int loss = cctv_facing_sum(current, gains) - (best >> 8);
        if ((float)loss <= temperature * noise((uint32_t)random)) {
            work += turn(annealer, camera, best & CCTV_ALL_WAYS);
        }
        if (!cctv_spend(run, work)) {
            return false;
        }
    }
    return annealer->cost > model->base;
}

static void descend(struct cctv_run *run, struct cctv_annealer *annealer) {
    int before;
    do {
        before = annealer->cost;
    } while (sweep(run, annealer, 0) && annealer->cost < before);
}

bool cctv_anneal(struct cctv_run *run, struct cctv_annealer *annealer, float temperature,
                 int sweeps) {
    recount(run, annealer);
    for (int left = sweeps; left > 0; left--) {
        if (!sweep(run, annealer, temperature * (float)left / (float)sweeps)) {
            return annealer->cost == annealer->model->base;
        }
    }
    descend(run, annealer);
    return true;
}
