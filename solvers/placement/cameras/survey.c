/* Sweeps the floor in reading order, and gives each cell that is still unseen a camera. That order
 * suits cameras that can look along the row. With others, or with a long range among pillars, each
 * camera would add little to the one before, so the cells are then taken in a scattered order.
 *
 * A cell that no camera can see costs a cast and settles only itself. So each such cast buys as
 * much work on the other way to find them, which is to cast from every site and see what is left.
 * The whole costs at most twice the cheaper of the two.
 */
#include "solvers/placement/cameras/survey.h"

#include "solvers/placement/cameras/sweep.h"

enum { WORK_PER_CELL_NEAR_SITES = 4, MOST_ORDERLY_WORK = 60000000 };

/* How far the other ways to find unreachable cells have got. */
struct doubts {
    int next_site;  /* in reading order */
    int64_t credit; /* work that casts from sites may take */
    int64_t wasted; /* work spent on unreachable cells */
    bool trimmed;   /* the cells with no site in range are gone */
};

/* Casts from sites while the credit lasts. Returns true once it has done the last. */
static bool look_from_sites(struct sweep *sweep, struct doubts *doubts) {
    const struct floor *floor = sweep->floor;
    while (doubts->credit > 0 && doubts->next_site < floor->rows * floor->cols) {
        int row = doubts->next_site / floor->cols;
        int col = bitmap_find(bitmap_row(&floor->sites, row), doubts->next_site % floor->cols,
                              floor->cols - 1, true);
        if (col < floor->cols) {
            sweep_look_around(sweep, row, col++);
            doubts->credit -= (int64_t)sweep_collect_work(sweep);
        }
        doubts->next_site = row * floor->cols + col;
    }
    return doubts->next_site == floor->rows * floor->cols;
}

static void give_up(struct sweep *sweep, struct survey *survey, const struct bitmap *cells) {
    bitmap_subtract(&survey->wanted, cells);
    bitmap_subtract(&sweep->unseen, cells);
}

/* After a cast that found no camera, puts as much work into the quicker ways to find such cells. */
static void settle_others(struct sweep *sweep, struct doubts *doubts, struct arena *arena,
                          struct survey *survey) {
    int64_t work = (int64_t)sweep_collect_work(sweep);
    doubts->wasted += work;
    doubts->credit += work;
    if (look_from_sites(sweep, doubts)) {
        give_up(sweep, survey, &sweep->doubtful);
    } else if (!doubts->trimmed && doubts->wasted > WORK_PER_CELL_NEAR_SITES * sweep->floor->rows *
                                                        sweep->floor->cols) {
        doubts->trimmed = true;
        struct bitmap far = sweep_far_from_sites(sweep, arena);
        if (far.words) {
            give_up(sweep, survey, &far);
        }
    }
}

/* Gives an unseen cell a camera, or gives it up. Returns the work of mounting the camera. */
static uint64_t serve(struct sweep *sweep, struct doubts *doubts, struct arena *arena,
                      struct survey *survey, int row, int col) {
    int camera = sweep_find_camera(sweep, row, col);
    if (camera < 0) {
        bitmap_remove(&survey->wanted, row, col);
        bitmap_remove(&sweep->unseen, row, col);
        settle_others(sweep, doubts, arena, survey);
        return 0;
    }
    survey->devices[survey->count++] = camera;
    sweep->view.work = 0;
    sweep_mount(sweep, camera);
    return sweep_collect_work(sweep);
}

/* Returns false if it has to be left to the scattered order. */
static bool serve_in_order(struct sweep *sweep, struct doubts *doubts, struct arena *arena,
                           struct survey *survey) {
    uint64_t work = 0;
    for (int row = 0, last = sweep->floor->cols - 1; row < sweep->floor->rows; row++) {
        const uint64_t *words = bitmap_row(&sweep->unseen, row);
        for (int col = 0; (col = bitmap_find(words, col, last, true)) <= last; col++) {
            if (sweep->onward < 0 || work > MOST_ORDERLY_WORK) {
                return false;
            }
            work += serve(sweep, doubts, arena, survey, row, col);
        }
    }
    return true;
}

/* Steps of an odd size reach every place of a square whose side is a power of 2. */
static void serve_scattered(struct sweep *sweep, struct doubts *doubts, struct arena *arena,
                            struct survey *survey) {
    int bits = sweep->floor->tiling.shift + 3;
    while (1 << bits < sweep->floor->rows) {
        bits++;
    }
    uint32_t places = 1U << 2 * bits;
    uint32_t step = 0x9E3779B9U >> (32 - 2 * bits) | 1;
    sweep->onward = -1;
    for (uint32_t i = 0; i < places; i++) {
        int row = (int)(i * step % places >> bits);
        int col = (int)(i * step % (1U << bits));
        if (row < sweep->floor->rows && col < sweep->floor->cols &&
            bitmap_has(&sweep->unseen, row, col)) {
            serve(sweep, doubts, arena, survey, row, col);
        }
    }
}

bool cameras_survey(const struct optics *optics, struct arena *arena, struct survey *survey) {
    const struct floor *floor = &optics->floor;
    int64_t unseen = floor_weigh(floor, &survey->wanted);
    survey->devices = arena_take(arena, bitmap_size(&survey->wanted), sizeof *survey->devices);
    struct arena_mark mark = arena->top;
    struct doubts doubts = {0};
    struct sweep sweep = sweep_of(optics, arena, &survey->wanted);
    if (!arena->out_of_memory && !serve_in_order(&sweep, &doubts, arena, survey)) {
        serve_scattered(&sweep, &doubts, arena, survey);
    }
    arena_release(arena, mark);
    survey->unreachable = unseen - floor_weigh(floor, &survey->wanted);
    return !arena->out_of_memory;
}
