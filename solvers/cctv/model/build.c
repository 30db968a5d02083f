/* Turns a plan into a model in one pass over its rows.
 *
 * Only contested cells count: those that some turning camera can see and no camera of type 5 does.
 * A line, which runs from wall to wall, gets stretches only if it has both such a cell and a
 * turning camera. Bit planes find all of these before a single cell is visited.
 */
#include "solvers/cctv/model/build.h"

#include <string.h>

/* The rows, or the columns. */
struct axis {
    uint64_t *lines; /* the cells of lines that get stretches */
    uint64_t *ends;  /* the last cell of each */
};

/* How far the numbering has come in a row or column. */
struct cursor {
    int line; /* the first stretch of the current line */
    int stretch;
};

struct builder {
    const struct cctv_plan *plan;
    struct cctv_model *model;
    uint64_t *contested;
    uint64_t *spare;
    struct axis rows;
    struct axis columns;
    struct cursor row_cursor;
    struct cursor *column_cursors;
    int *line_ends; /* by a line's first stretch */
};

/* Returns the number of cells that stay blind whatever the facings. */
static int find_contested(struct builder *builder) {
    const struct cctv_plan *plan = builder->plan;
    uint64_t *fixed_cameras = builder->contested;
    for (int i = 0; i < plan->words; i++) {
        fixed_cameras[i] = plan->open[i] & ~plan->empty[i] & ~plan->turning[i];
    }
    cctv_plan_look(plan, fixed_cameras, CCTV_ALL_WAYS, builder->spare);
    cctv_plan_look(plan, plan->turning, CCTV_EAST | CCTV_WEST, builder->rows.lines);
    cctv_plan_look(plan, plan->turning, CCTV_NORTH | CCTV_SOUTH, builder->columns.lines);
    for (int i = 0; i < plan->words; i++) {
        uint64_t unseen = plan->empty[i] & ~builder->spare[i];
        uint64_t in_reach = builder->rows.lines[i] | builder->columns.lines[i];
        builder->contested[i] = unseen & in_reach;
        builder->spare[i] = unseen & ~in_reach;
    }
    return cctv_plan_count(plan, builder->spare);
}

static void drop_idle_lines(struct builder *builder, int facing, uint64_t *lines) {
    const struct cctv_plan *plan = builder->plan;
    memset(builder->spare, 0, plan->words * sizeof *builder->spare);
    cctv_plan_look(plan, builder->contested, facing, builder->spare);
    for (int i = 0; i < plan->words; i++) {
        lines[i] &= builder->spare[i];
    }
}

static void find_line_ends(struct builder *builder) {
    const struct cctv_plan *plan = builder->plan;
    const uint64_t *rows = builder->rows.lines;
    const uint64_t *columns = builder->columns.lines;
    for (int start = 0; start < plan->words; start += plan->row_words) {
        int below = start + plan->row_words;
        for (int i = start; i < below; i++) {
            uint64_t east = rows[i] >> 1 | (i + 1 < below ? rows[i + 1] << 63 : 0);
            uint64_t south = below < plan->words ? columns[i + plan->row_words] : 0;
            builder->rows.ends[i] = rows[i] & ~east;
            builder->columns.ends[i] = columns[i] & ~south;
        }
    }
}

static void tally_columns(struct cursor *cursors, uint64_t cells) {
    for (; cells; cells &= cells - 1) {
        cursors[__builtin_ctzll(cells)].stretch++;
    }
}

/* Sizes the model, and gives each column its first stretch. */
static void count_items(struct builder *builder) {
    const struct cctv_plan *plan = builder->plan;
    struct cctv_model *model = builder->model;
    for (int i = 0; i < plan->words; i++) {
        uint64_t in_row = builder->rows.lines[i];
        uint64_t in_column = builder->columns.lines[i];
        model->camera_count += __builtin_popcountll(plan->turning[i] & (in_row | in_column));
        model->crossing_count += __builtin_popcountll(builder->contested[i] & in_row & in_column);
        model->stretch_count += __builtin_popcountll(plan->turning[i] & in_row) +
                                __builtin_popcountll(builder->rows.ends[i]);
        struct cursor *cursors = builder->column_cursors + i % plan->row_words * 64;
        tally_columns(cursors, plan->turning[i] & in_column);
        tally_columns(cursors, builder->columns.ends[i]);
    }
    for (int col = 0; col < plan->grid->cols; col++) {
        int count = builder->column_cursors[col].stretch;
        builder->column_cursors[col] = (struct cursor){model->stretch_count, model->stretch_count};
        model->stretch_count += count;
    }
}

static void split_line(struct cursor *cursor, int *ends) {
    ends[0] = cursor->line;
    ends[1] = ++cursor->stretch;
}

static void end_line(struct cursor *cursor, int *line_ends) {
    line_ends[cursor->line] = ++cursor->stretch;
    cursor->line = cursor->stretch;
}

/* Visits the cells of word `i`, the first of which is `cell`, in column `col`. */
static void add_word(struct builder *builder, int i, int cell, int col) {
    struct cctv_model *model = builder->model;
    struct cursor *row = &builder->row_cursor;
    uint64_t contested = builder->contested[i];
    uint64_t in_row = builder->rows.lines[i];
    uint64_t in_column = builder->columns.lines[i];
    uint64_t row_ends = builder->rows.ends[i];
    uint64_t column_ends = builder->columns.ends[i];
    uint64_t cameras = builder->plan->turning[i] & (in_row | in_column);
    for (uint64_t rest = contested | cameras | row_ends | column_ends; rest; rest &= rest - 1) {
        int offset = __builtin_ctzll(rest);
        uint64_t bit = rest & -rest;
        struct cursor *column = &builder->column_cursors[col + offset];
        if (bit & contested & in_row & in_column) {
            model->crossings[model->crossing_count++] =
                (struct cctv_crossing){row->stretch, column->stretch, 1};
        } else if (bit & contested) {
            model->loads[bit & in_row ? row->stretch : column->stretch]++;
        } else if (bit & cameras) {
            struct cctv_camera *camera = &model->cameras[model->camera_count++];
            *camera = CCTV_CAMERA_OF_TYPE[builder->plan->grid->cells[cell + offset]];
            camera->id = cell + offset;
            if (bit & in_row) {
                split_line(row, camera->ray_ends + CCTV_ROW);
            }
            if (bit & in_column) {
                split_line(column, camera->ray_ends + CCTV_COLUMN);
            }
        }
        if (bit & row_ends) {
            end_line(row, builder->line_ends);
        }
        if (bit & column_ends) {
            end_line(column, builder->line_ends);
        }
    }
}

static void add_items(struct builder *builder) {
    const struct grid *grid = builder->plan->grid;
    struct cctv_model *model = builder->model;
    model->camera_count = model->crossing_count = 0;
    for (int row = 0, i = 0; row < grid->rows; row++) {
        for (int col = 0; col < grid->cols; col += 64) {
            add_word(builder, i++, row * grid->cols + col, col);
        }
    }
    for (int i = 0; i < model->camera_count; i++) {
        for (int line = CCTV_ROW; line < CCTV_RAY_ENDS; line += CCTV_COLUMN) {
            int *ends = model->cameras[i].ray_ends + line;
            ends[2] = ends[1] ? builder->line_ends[ends[0]] : 0;
        }
    }
}

bool cctv_build(struct cctv_run *run, const struct cctv_plan *plan, struct cctv_model *model) {
    int words = plan->words;
    uint64_t *planes = arena_take_zeroed(&run->arena, 6 * words, sizeof *planes);
    struct cursor *cursors = arena_take_zeroed(&run->arena, plan->row_words * 64, sizeof *cursors);
    if (run->arena.out_of_memory) {
        return false;
    }
    struct builder builder = {
        .plan = plan,
        .model = model,
        .contested = planes,
        .spare = planes + words,
        .rows = {planes + 2 * words, planes + 3 * words},
        .columns = {planes + 4 * words, planes + 5 * words},
        .column_cursors = cursors,
    };
    *model = (struct cctv_model){.base = find_contested(&builder)};
    drop_idle_lines(&builder, CCTV_EAST | CCTV_WEST, builder.rows.lines);
    drop_idle_lines(&builder, CCTV_NORTH | CCTV_SOUTH, builder.columns.lines);
    find_line_ends(&builder);
    count_items(&builder);
    if (!cctv_model_take(run, model)) {
        return false;
    }
    struct arena_mark mark = run->arena.top;
    builder.line_ends = arena_take(&run->arena, model->stretch_count, sizeof *builder.line_ends);
    if (!builder.line_ends) {
        return false;
    }
    add_items(&builder);
    arena_release(&run->arena, mark);
    cctv_spend(run, 4 * grid_size(plan->grid) + 3 * cctv_model_pass(model));
    return true;
}
