/* Removes from a model what the remaining facings have decided, in linear time.
 *
 * Loads on a stretch that is surely lit vanish. Those that nothing can light join the base. A
 * crossing with one such side becomes the other side's own load. Neighbouring stretches that lie
 * on the same rays merge, and then so do their crossings.
 */
#include "solvers/cctv/presolve/compact.h"

#include <string.h>

/* A stretch's reach adds up the rays on it: 1 for each that may be on, SURE for each that is. */
enum { SURE = 1 << 16 };

enum { HAS_CROSSING = 1, HAS_CUT = 2 };

struct compaction {
    struct cctv_model *model;
    int *reach;
    uint8_t *flags;
    int *renumbered; /* the new number of a stretch that stays, or else of the next that does */
};

static void find_ways(const struct cctv_camera *camera, int *possible, int *sure) {
    *possible = *sure = camera->facings[0];
    for (int i = 1; i < camera->count; i++) {
        *possible |= camera->facings[i];
        *sure &= camera->facings[i];
    }
}

/* Also empties the rays that are decided, and flags the ends of the others. */
static void measure_reach(struct compaction *work) {
    struct cctv_model *model = work->model;
    for (int i = 0; i < model->camera_count; i++) {
        struct cctv_camera *camera = &model->cameras[i];
        int possible;
        int sure;
        find_ways(camera, &possible, &sure);
        for (int way = 0; way < CCTV_WAYS; way++) {
            struct cctv_ray ray = cctv_ray(camera, way);
            int open = ((possible & ~sure) >> way & 1) & (ray.begin < ray.end);
            int amount = open + (sure >> way & 1) * SURE;
            work->reach[ray.begin] += amount;
            work->reach[ray.end] -= amount;
            work->flags[ray.begin] |= open * HAS_CUT;
            work->flags[ray.end] |= open * HAS_CUT;
            int cut = cctv_first_cut(way);
            int middle = cut < CCTV_COLUMN ? CCTV_ROW + 1 : CCTV_COLUMN + 1;
            int *far = &camera->cuts[cut == middle ? cut + 1 : cut];
            *far = open ? *far : camera->cuts[middle];
        }
    }
    for (int s = 1; s < model->stretch_count; s++) {
        work->reach[s] += work->reach[s - 1];
    }
}

static void fold_crossings(struct compaction *work) {
    struct cctv_model *model = work->model;
    int kept = 0;
    for (int i = 0; i < model->crossing_count; i++) {
        struct cctv_crossing crossing = model->crossings[i];
        int row = work->reach[crossing.row];
        int column = work->reach[crossing.column];
        if (row == 0 || column == 0) {
            model->loads[row ? crossing.row : crossing.column] += crossing.load;
        } else if ((row | column) < SURE) {
            work->flags[crossing.row] |= HAS_CROSSING;
            work->flags[crossing.column] |= HAS_CROSSING;
            model->crossings[kept++] = crossing;
        }
    }
    model->crossing_count = kept;
}

/* A cut always comes before a stretch that opens a new number, so rays keep their stretches. */
static void merge_stretches(struct compaction *work) {
    struct cctv_model *model = work->model;
    int count = 0;
    bool cut = false;
    for (int s = 0; s < model->stretch_count; s++) {
        int load = model->loads[s];
        int reach = work->reach[s];
        model->loads[s] = 0;
        model->base += reach == 0 ? load : 0;
        cut |= (work->flags[s] & HAS_CUT) != 0;
        work->renumbered[s] = count - !cut;
        bool stays =
            (reach > 0) & (reach < SURE) & ((load > 0) | ((work->flags[s] & HAS_CROSSING) != 0));
        if (stays) {
            count += cut;
            cut = false;
            model->loads[count - 1] += load;
        }
    }
    work->renumbered[model->stretch_count] = count;
    model->stretch_count = count;
}

static void merge_crossings(struct compaction *work) {
    struct cctv_model *model = work->model;
    int *latest = work->reach; /* by column: one past its latest crossing */
    memset(latest, 0, model->stretch_count * sizeof *latest);
    int kept = 0;
    int row_start = 0;
    int row = -1;
    for (int i = 0; i < model->crossing_count; i++) {
        struct cctv_crossing crossing = model->crossings[i];
        crossing.row = work->renumbered[crossing.row];
        crossing.column = work->renumbered[crossing.column];
        row_start = crossing.row == row ? row_start : kept;
        row = crossing.row;
        if (latest[crossing.column] > row_start) {
            model->crossings[latest[crossing.column] - 1].load += crossing.load;
        } else {
            model->crossings[kept++] = crossing;
            latest[crossing.column] = kept;
        }
    }
    model->crossing_count = kept;
}

static void renumber_cameras(struct compaction *work, uint8_t *facings) {
    struct cctv_model *model = work->model;
    int kept = 0;
    for (int i = 0; i < model->camera_count; i++) {
        struct cctv_camera camera = model->cameras[i];
        bool matters = false;
        for (int line = CCTV_ROW; line < CCTV_CUTS; line += CCTV_COLUMN) {
            int *cuts = camera.cuts + line;
            int used = -(cuts[0] < cuts[2]);
            for (int k = 0; k < 3; k++) {
                cuts[k] = work->renumbered[cuts[k]] & used;
            }
            matters |= cuts[0] < cuts[2];
        }
        if (matters) {
            model->cameras[kept++] = camera;
        } else {
            facings[camera.id] = camera.facings[0];
        }
    }
    model->camera_count = kept;
}

bool cctv_compact(struct cctv_run *run, struct cctv_model *model, uint8_t *facings) {
    struct arena_mark mark = run->arena.top;
    struct compaction work = {
        .model = model,
        .reach = arena_take_zeroed(&run->arena, model->stretch_count + 1, sizeof *work.reach),
        .flags = arena_take_zeroed(&run->arena, model->stretch_count + 1, sizeof *work.flags),
        .renumbered = arena_take(&run->arena, model->stretch_count + 1, sizeof *work.renumbered),
    };
    if (!cctv_spend(run, 20 * (uint64_t)model->camera_count + model->stretch_count)) {
        return false;
    }
    measure_reach(&work);
    if (!cctv_spend(run, 8 * (uint64_t)model->crossing_count + 5 * model->stretch_count)) {
        return false;
    }
    fold_crossings(&work);
    merge_stretches(&work);
    merge_crossings(&work);
    renumber_cameras(&work, facings);
    arena_release(&run->arena, mark);
    return cctv_spend(run, 15 * (uint64_t)model->camera_count);
}
