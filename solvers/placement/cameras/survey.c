/* Sweeps the floor in reading order, and gives each cell that is still unseen a camera.
 *
 * A cell that no camera can see costs a cast and settles only itself. So each such cast buys as
 * much work on the other way to find them, which is to cast from every site and see what is left.
 * The whole costs at most twice the cheaper of the two.
 */
#include "solvers/placement/cameras/survey.h"

#include <stdlib.h>

enum { HURRYING_WORK = 50000000, NEAR_REACH = 24, SAMPLE_WORK = 10000000 };
enum { WORK_PER_RUN = 6, WORK_PER_CELL_NEAR_SITES = 4 };

struct sweep {
    const struct optics *optics;
    const struct floor *floor;
    struct view view;
    struct run *runs;
    struct bitmap unseen;   /* wanted, and not seen by the cameras so far */
    struct bitmap doubtful; /* wanted, and not seen from the sites so far */
    int next_site;          /* in reading order */
    int64_t credit;         /* work that casts from sites may take */
    int64_t wasted;         /* work spent on unreachable cells */
    uint64_t spent;         /* on finding cameras. Once that is much, near sites are tried first. */
    bool trimmed;           /* the cells with no site in range are gone */
};

static uint64_t collect_work(struct view *view) {
    uint64_t work = view->work + WORK_PER_RUN * view->count;
    view->work = 0;
    return work;
}

/* The first cover keeps to the rough headings, as the first passes do. */
static int heading_near(const struct optics *optics, int degrees) {
    int turn = optics->turn * optics->rough_step;
    int heading = (degrees + turn / 2) / turn * optics->rough_step;
    return heading < optics->headings ? heading : 0;
}

/* Drops the runs of the view that hold no site. */
static void keep_sites(struct view *view, const struct bitmap *sites) {
    int count = 0;
    for (int i = 0; i < view->count; i++) {
        struct run run = view->runs[i];
        run.first = bitmap_find(bitmap_row(sites, run.row), run.first, run.last, true);
        view->runs[count] = run;
        count += run.first <= run.last;
    }
    view->work += WORK_PER_RUN * view->count;
    view->count = count;
}

/* The site in these runs that is nearest to two thirds of the range away, so that the cell's
 * surroundings are in the picture too. Returns -1 if they hold none. */
static int best_site(const struct sweep *sweep, int count) {
    int range = sweep->optics->sight.range;
    int best = -1;
    int least_miss = INT32_MAX;
    for (int i = 0; i < count; i++) {
        struct run run = sweep->runs[i];
        int col = bitmap_find(bitmap_row(&sweep->floor->sites, run.row), run.first, run.last, true);
        int down = run.row - sweep->view.row;
        int right = col - sweep->view.col;
        int miss = abs(down * down + right * right - range * range / 2);
        if (col <= run.last && miss < least_miss) {
            least_miss = miss;
            best = blocks_site(&sweep->optics->blocks,
                               tiling_cell(sweep->floor->tiling, run.row, col));
        }
    }
    return best;
}

/* A candidate within reach that sees the cell, or -1. What is unseen lies below and to the right,
 * so one that looks back from there is tried first. */
static int find_within(struct sweep *sweep, int row, int col, int reach) {
    const struct optics *optics = sweep->optics;
    struct sight sight = sight_within(optics->sight, reach);
    sight_cast(&sight, &sweep->view, row, col, &optics->all_round);
    keep_sites(&sweep->view, &sweep->floor->sites);
    for (int i = 0; sweep->view.count > 0 && i < optics->headings; i++) {
        int h = (heading_near(optics, 315) + i) % optics->headings;
        int site =
            h % optics->rough_step
                ? -1
                : best_site(sweep, view_clip(&sweep->view, &optics->opposites[h], sweep->runs));
        if (site >= 0) {
            return candidate_at(site, h, optics->headings);
        }
    }
    return -1;
}

/* A candidate that sees the cell, or -1. One on the cell itself looks down and to the right. */
static int find_camera(struct sweep *sweep, int row, int col) {
    const struct optics *optics = sweep->optics;
    if (bitmap_has(&sweep->floor->sites, row, col)) {
        int fov = optics->instance->fov;
        int site = blocks_site(&optics->blocks, tiling_cell(sweep->floor->tiling, row, col));
        return candidate_at(site, heading_near(optics, 90 + (fov < 180 ? fov : 180) / 2),
                            optics->headings);
    }
    uint64_t before = sweep->view.work;
    int camera = -1;
    for (int reach = NEAR_REACH;
         sweep->spent > HURRYING_WORK && camera < 0 && 2 * reach < optics->sight.range;
         reach *= 4) {
        camera = find_within(sweep, row, col, reach);
    }
    camera = camera < 0 ? find_within(sweep, row, col, optics->sight.range) : camera;
    sweep->spent += sweep->view.work - before;
    return camera;
}

static void mount(struct sweep *sweep, int camera) {
    const struct optics *optics = sweep->optics;
    struct tiling tiling = sweep->floor->tiling;
    int cell = optics->blocks.cells[candidate_site(camera, optics->headings)];
    sight_cast(&optics->sight, &sweep->view, tiling_row(tiling, cell), tiling_col(tiling, cell),
               &optics->cones[candidate_variant(camera, optics->headings)]);
    runs_strike(sweep->view.runs, sweep->view.count, &sweep->unseen);
}

static void look_around(struct sweep *sweep, int row, int col) {
    const struct optics *optics = sweep->optics;
    sight_cast(&optics->sight, &sweep->view, row, col, &optics->all_round);
    if (optics->instance->fov >= optics->turn) {
        runs_strike(sweep->view.runs, sweep->view.count, &sweep->doubtful);
        return;
    }
    for (int h = 0; h < optics->headings; h++) {
        int count = view_clip(&sweep->view, &optics->cones[h], sweep->runs);
        runs_strike(sweep->runs, count, &sweep->doubtful);
    }
}

/* Casts from sites while the credit lasts. Returns true once it has done the last. */
static bool look_from_sites(struct sweep *sweep) {
    const struct floor *floor = sweep->floor;
    while (sweep->credit > 0 && sweep->next_site < floor->rows * floor->cols) {
        int row = sweep->next_site / floor->cols;
        int col = bitmap_find(bitmap_row(&floor->sites, row), sweep->next_site % floor->cols,
                              floor->cols - 1, true);
        if (col < floor->cols) {
            look_around(sweep, row, col++);
            sweep->credit -= (int64_t)collect_work(&sweep->view);
        }
        sweep->next_site = row * floor->cols + col;
    }
    return sweep->next_site == floor->rows * floor->cols;
}

/* Removes from `far` the cells that have a site within range in the rows so far, going by `step`.
 * The nearest such site of each column reaches a run of the row. */
static void strike_near_sites(const struct sweep *sweep, const struct bitmap *far, int step) {
    const struct floor *floor = sweep->floor;
    const struct sight *sight = &sweep->optics->sight;
    int16_t away[GRID_MAX_SIDE];
    for (int col = 0; col < floor->cols; col++) {
        away[col] = GRID_MAX_SIDE;
    }
    for (int row = step > 0 ? 0 : floor->rows - 1; row >= 0 && row < floor->rows; row += step) {
        for (int col = 0, first = 0, last = -1; col < floor->cols; col++) {
            away[col] = bitmap_has(&floor->sites, row, col) ? 0 : away[col] + 1;
            if (away[col] > sight->depth) {
                continue;
            }
            int width = sight->half_widths[away[col]];
            int from = col > width ? col - width : 0;
            int to = col + width < floor->cols ? col + width : floor->cols - 1;
            if (from < first || to > last) {
                bitmap_remove_run(far, row, from < first || from > last ? from : last, to);
                first = from > last || from < first ? from : first;
                last = to > last ? to : last;
            }
        }
    }
}

static struct bitmap far_from_sites(const struct sweep *sweep, struct arena *arena) {
    struct bitmap far = bitmap_copy(arena, &sweep->floor->open);
    if (far.words) {
        strike_near_sites(sweep, &far, 1);
        strike_near_sites(sweep, &far, -1);
    }
    return far;
}

static void give_up(struct sweep *sweep, struct survey *survey, const struct bitmap *cells) {
    bitmap_subtract(&survey->wanted, cells);
    bitmap_subtract(&sweep->unseen, cells);
}

/* After a cast that found no camera, puts as much work into the quicker ways to find such cells. */
static void settle_others(struct sweep *sweep, struct arena *arena, struct survey *survey) {
    int64_t work = (int64_t)collect_work(&sweep->view);
    sweep->wasted += work;
    sweep->credit += work;
    if (look_from_sites(sweep)) {
        give_up(sweep, survey, &sweep->doubtful);
    } else if (!sweep->trimmed &&
               sweep->wasted > WORK_PER_CELL_NEAR_SITES * sweep->floor->rows * sweep->floor->cols) {
        sweep->trimmed = true;
        struct bitmap far = far_from_sites(sweep, arena);
        if (far.words) {
            give_up(sweep, survey, &far);
        }
    }
}

static struct sweep sweep_of(const struct optics *optics, struct arena *arena,
                             const struct bitmap *wanted) {
    struct sweep sweep = {.optics = optics, .floor = &optics->floor};
    sweep.view = view_take(arena, &optics->sight);
    sweep.runs = sight_take_runs(arena, &optics->sight);
    sweep.unseen = bitmap_copy(arena, wanted);
    sweep.doubtful = bitmap_copy(arena, wanted);
    return sweep;
}

bool cameras_survey(const struct optics *optics, struct arena *arena, struct survey *survey) {
    const struct floor *floor = &optics->floor;
    int64_t unseen = floor_weigh(floor, &survey->wanted);
    survey->devices = arena_take(arena, bitmap_size(&survey->wanted), sizeof *survey->devices);
    struct arena_mark mark = arena->top;
    struct sweep sweep = sweep_of(optics, arena, &survey->wanted);
    for (int row = 0, last = floor->cols - 1; !arena->out_of_memory && row < floor->rows; row++) {
        const uint64_t *words = bitmap_row(&sweep.unseen, row);
        for (int col = 0; (col = bitmap_find(words, col, last, true)) <= last; col++) {
            sweep.view.work = 0;
            int camera = find_camera(&sweep, row, col);
            if (camera >= 0) {
                survey->devices[survey->count++] = camera;
                mount(&sweep, camera);
            } else {
                bitmap_remove(&survey->wanted, row, col);
                settle_others(&sweep, arena, survey);
            }
        }
    }
    arena_release(arena, mark);
    survey->unreachable = unseen - floor_weigh(floor, &survey->wanted);
    return !arena->out_of_memory;
}

static uint64_t work_if_unreachable(struct sweep *sweep, int row, int col) {
    bool reachable = find_camera(sweep, row, col) >= 0;
    uint64_t work = collect_work(&sweep->view);
    return reachable ? 0 : work;
}

static uint64_t work_of_site(struct sweep *sweep, int row, int col) {
    look_around(sweep, row, col);
    return collect_work(&sweep->view);
}

/* A rank below `size`. The golden ratio spreads any number of samples evenly. */
static int sample(uint32_t taken, int size) {
    return (int)((uint64_t)((taken + 1) * 0x9E3779B9U) * size >> 32);
}

static bool wants_more(uint32_t taken, uint64_t work) {
    return taken < 128 && work < SAMPLE_WORK;
}

/* The sum of a measure over the cells. */
static double estimate(struct sweep *sweep, const struct bitmap *cells,
                       uint64_t (*measure)(struct sweep *, int row, int col)) {
    int size = bitmap_size(cells);
    uint64_t sum = 0;
    uint32_t taken = 0;
    sweep->spent = HURRYING_WORK + 1;
    while (size > 0 && wants_more(taken, sum) && sweep->spent < HURRYING_WORK + 2 * SAMPLE_WORK) {
        int index = bitmap_at_rank(cells, sample(taken++, size));
        sum += measure(sweep, index / cells->cols, index % cells->cols);
    }
    return taken ? (double)sum * size / taken : 0;
}

double cameras_survey_work(const struct optics *optics, struct arena *arena, double harmless) {
    const struct floor *floor = &optics->floor;
    struct sweep sweep = sweep_of(optics, arena, &floor->weighted);
    if (floor->all_sites || arena->out_of_memory) {
        return 0;
    }
    double from_sites = 2 * estimate(&sweep, &floor->sites, work_of_site);
    if (from_sites <= harmless) {
        return from_sites;
    }
    double from_cells = 2 * estimate(&sweep, &sweep.unseen, work_if_unreachable);
    struct bitmap far = from_cells > harmless ? far_from_sites(&sweep, arena) : (struct bitmap){0};
    if (far.words) {
        bitmap_subtract(&sweep.unseen, &far);
        from_cells = 2 * estimate(&sweep, &sweep.unseen, work_if_unreachable);
    }
    return from_cells < from_sites ? from_cells : from_sites;
}

static uint64_t work_of_camera(struct sweep *sweep, int row, int col) {
    const struct optics *optics = sweep->optics;
    int heading = (row + 3 * col) % optics->headings;
    sight_cast(&optics->sight, &sweep->view, row, col, &optics->cones[heading]);
    return collect_work(&sweep->view);
}

static uint64_t cells_of_camera(struct sweep *sweep, int row, int col) {
    sweep->spent += work_of_camera(sweep, row, col);
    uint64_t cells = 0;
    for (int i = 0; i < sweep->view.count; i++) {
        cells += sweep->view.runs[i].last - sweep->view.runs[i].first + 1;
    }
    return cells;
}

static uint64_t work_if_reachable(struct sweep *sweep, int row, int col) {
    sweep->view.count = 0;
    bool reachable = find_camera(sweep, row, col) >= 0;
    uint64_t work = collect_work(&sweep->view);
    return reachable ? work : 0;
}

/* Each cell bears its part of the search for one camera. */
double cameras_mounting_work(const struct optics *optics, struct arena *arena) {
    enum { OVERLAP = 3 }; /* how often a first cover sees a cell */
    const struct floor *floor = &optics->floor;
    struct sweep sweep = sweep_of(optics, arena, &floor->weighted);
    int sites = bitmap_size(&floor->sites);
    if (floor->all_sites || sites == 0 || arena->out_of_memory) {
        return 0;
    }
    double cells = estimate(&sweep, &floor->sites, cells_of_camera) / sites;
    return estimate(&sweep, &floor->weighted, work_if_reachable) *
           (cells > OVERLAP ? OVERLAP / cells : 1);
}

double cameras_site_work(const struct optics *optics, struct arena *arena) {
    const struct bitmap *sites = &optics->floor.sites;
    struct sweep sweep = sweep_of(optics, arena, sites);
    int count = arena->out_of_memory ? 0 : bitmap_size(sites);
    return count ? estimate(&sweep, sites, work_of_camera) / count : 0;
}

double cameras_installed_work(const struct optics *optics, struct arena *arena) {
    const struct list *installed = &optics->instance->placement.installed;
    struct view view = view_take(arena, &optics->sight);
    uint64_t sum = 0;
    uint32_t taken = 0;
    while (!arena->out_of_memory && taken < installed->count && wants_more(taken, sum)) {
        struct entry camera = installed->entries[sample(taken++, (int)installed->count)];
        struct cone cone = cone_of(camera.value, optics->instance->fov);
        sight_cast(&optics->sight, &view, camera.index / optics->floor.cols,
                   camera.index % optics->floor.cols, &cone);
        sum += collect_work(&view);
    }
    return taken ? (double)sum * (double)installed->count / taken : 0;
}
