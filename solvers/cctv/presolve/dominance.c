/* Dominance: drops a facing when another is at least as good whatever the other cameras do.
 *
 * A ray gains at most the loads on it, and at least those that no other ray can light. Turning a
 * camera from f to g loses at most the first amount on the rays that only f has, and gains at
 * least the second on those that only g has. If the gain covers the loss, some best solution does
 * without f. Both amounts hold for every choice of the other cameras, so all cameras can be pruned
 * at once. Each round is linear in the model, and makes the amounts of the next one tighter.
 */
#include "solvers/cctv/presolve/dominance.h"

#include "solvers/cctv/presolve/compact.h"

/* Rounds end when they prune fewer than one camera in so many. */
enum { LEAST_YIELD = 32 };

/* The most and the least that lighting some stretches can save. gains[s] covers all stretches
 * before s, so the gain of a ray is the difference between the entries at its two ends. */
struct gain {
    unsigned most;
    unsigned least;
};

/* `gains` starts as zeros, and first serves as scratch: `most` gets the load of a stretch's
 * crossings, and `least` the rays that begin at it less those that end there. */
static void sum_gains(const struct cctv_model *model, struct gain *gains) {
    for (int i = 0; i < model->camera_count; i++) {
        const int *ends = model->cameras[i].ray_ends;
        for (int line = CCTV_ROW; line < CCTV_RAY_ENDS; line += CCTV_COLUMN) {
            gains[ends[line]].least++;
            gains[ends[line + 2]].least--;
        }
    }
    for (int i = 0; i < model->crossing_count; i++) {
        const struct cctv_crossing *crossing = &model->crossings[i];
        gains[crossing->row].most += crossing->load;
        gains[crossing->column].most += crossing->load;
    }
    struct gain sum = {0};
    unsigned rays = 0;
    for (int s = 0; s < model->stretch_count; s++) {
        unsigned own = model->loads[s];
        struct gain gain = gains[s];
        gains[s] = sum;
        rays += gain.least;
        sum.most += own + gain.most;
        sum.least += rays == 1 ? own : 0;
    }
    gains[model->stretch_count] = sum;
}

/* The sums of `values` over all 16 sets of ways. */
static void sum_subsets(const int values[CCTV_WAYS], int sums[CCTV_ALL_WAYS + 1]) {
    sums[0] = 0;
    for (int way = 0; way < CCTV_WAYS; way++) {
        for (int rest = 0; rest < 1 << way; rest++) {
            sums[1 << way | rest] = sums[rest] + values[way];
        }
    }
}

static bool prune_camera(struct cctv_camera *camera, const struct gain *gains, uint8_t *facings) {
    int ray_most[CCTV_WAYS];
    int ray_least[CCTV_WAYS];
    for (int way = 0; way < CCTV_WAYS; way++) {
        struct cctv_ray ray = cctv_ray(camera, way);
        ray_most[way] = (int)(gains[ray.end].most - gains[ray.begin].most);
        ray_least[way] = (int)(gains[ray.end].least - gains[ray.begin].least);
    }
    int most[CCTV_ALL_WAYS + 1];
    int least[CCTV_ALL_WAYS + 1];
    sum_subsets(ray_most, most);
    sum_subsets(ray_least, least);

    int all = (1 << camera->count) - 1;
    int kept = all;
    int best_promise = -1;
    for (int i = 0; i < camera->count; i++) {
        int facing = camera->facings[i];
        int dominators = 0;
        for (int k = 0; k < CCTV_MOST_FACINGS; k++) {
            int other = camera->facings[k];
            dominators |= (least[other & ~facing] >= most[facing & ~other]) << k;
        }
        bool dominated = dominators & kept & ~(1 << i);
        kept ^= dominated << i;
        int promise = dominated ? -1 : most[facing] + least[facing];
        facings[camera->id] = promise > best_promise ? facing : facings[camera->id];
        best_promise = promise > best_promise ? promise : best_promise;
    }
    cctv_camera_keep(camera, kept);
    return kept != all;
}

int cctv_drop_dominated(struct cctv_run *run, struct cctv_model *model, uint8_t *facings) {
    struct arena_mark mark = run->arena.top;
    struct gain *gains = arena_take_zeroed(&run->arena, model->stretch_count + 1, sizeof *gains);
    if (!gains) {
        return 0;
    }
    sum_gains(model, gains);
    int pruned = 0;
    for (int i = 0; i < model->camera_count; i++) {
        pruned += prune_camera(&model->cameras[i], gains, facings);
    }
    arena_release(&run->arena, mark);
    cctv_spend(run, 2 * cctv_model_pass(model) + 40 * (uint64_t)model->camera_count);
    return pruned;
}

bool cctv_presolve(struct cctv_run *run, struct cctv_model *model, uint8_t *facings,
                   struct cctv_incumbent *incumbent) {
    while (cctv_compact(run, model, facings)) {
        int pruned = cctv_drop_dominated(run, model, facings);
        cctv_incumbent_offer(run, incumbent, model, facings);
        if (pruned <= model->camera_count / LEAST_YIELD) {
            return pruned ? cctv_compact(run, model, facings) : !cctv_halted(run);
        }
    }
    return false;
}
