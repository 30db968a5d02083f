/* Fixes each camera on which a good solution and the relaxation agree, and solves the rest by
 * elimination. The rest is small and falls into pieces, and it holds what turning one camera at a
 * time cannot reach: chains in which each camera takes over a line from the next. */
#include "solvers/cctv/improve/polish.h"

#include "solvers/cctv/eliminate/eliminate.h"
#include "solvers/cctv/presolve/compact.h"
#include "solvers/cctv/presolve/components.h"

static const float AGREEMENT = 0.97F;

/* Here a camera's id is its index, and `before` gets the facings in that order. */
static bool fix_agreed(struct cctv_run *run, const struct cctv_relaxation *lp,
                       const uint8_t *facings, uint8_t *before, struct cctv_model *rest) {
    if (!cctv_model_copy(run, lp->model, rest)) {
        return false;
    }
    for (int i = 0; i < rest->camera_count; i++) {
        struct cctv_camera *camera = &rest->cameras[i];
        before[i] = facings[camera->id];
        camera->id = i;
        for (int k = 0; k < camera->count; k++) {
            if (camera->facings[k] == before[i] && lp->shares[i][k] > AGREEMENT) {
                cctv_camera_keep(camera, 1 << k);
            }
        }
    }
    return true;
}

static void improve(struct cctv_run *run, const struct cctv_model *piece, uint8_t *best,
                    uint8_t *trial) {
    struct arena_mark mark = run->arena.top;
    int *lights = arena_take(&run->arena, piece->stretch_count + 1, sizeof *lights);
    int bound;
    if (cctv_suits_elimination(piece) &&
        cctv_eliminate(run, piece, run->limits.table_bits, trial, &bound) != CCTV_GAVE_UP &&
        cctv_model_cost(piece, trial, lights) <= cctv_model_cost(piece, best, lights)) {
        cctv_copy_facings(piece, trial, best);
    }
    arena_release(&run->arena, mark);
}

void cctv_polish(struct cctv_run *run, const struct cctv_relaxation *lp, uint8_t *facings) {
    const struct cctv_model *model = lp->model;
    struct arena_mark mark = run->arena.top;
    uint8_t *best = arena_take(&run->arena, model->camera_count, sizeof *best);
    uint8_t *trial = arena_take(&run->arena, model->camera_count, sizeof *trial);
    struct cctv_model rest;
    if (fix_agreed(run, lp, facings, best, &rest) && cctv_compact(run, &rest, best)) {
        int count = 0;
        const struct cctv_model *pieces = cctv_components(run, &rest, &count);
        for (int i = 0; i < count && !cctv_halted(run); i++) {
            improve(run, &pieces[i], best, trial);
        }
        for (int i = 0; i < model->camera_count; i++) {
            facings[model->cameras[i].id] = best[i];
        }
    }
    arena_release(&run->arena, mark);
}
