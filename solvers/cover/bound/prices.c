/* The relaxation is solved by the primal-dual hybrid gradient method, with a step size for each row
 * and column. Shares grow where a column's prices exceed 1, and prices grow where a row's shares
 * fall short of 1. Each step is reflected and drawn back toward an anchor (Halpern's iteration).
 */
#include "solvers/cover/bound/prices.h"

#include <assert.h>
#include <string.h>

static const float NEARLY_A_DEVICE = 0.99F;

enum { ENTRIES_PER_TASK = 1 << 16, WORK_PER_GROUP = 8, WORK_PER_ITERATION = 100 };

static struct pdhg_side take_side(struct arena *arena, int count) {
    struct pdhg_side side;
    side.values = arena_take_zeroed(arena, count, sizeof(float));
    side.anchors = arena_take_zeroed(arena, count, sizeof(float));
    side.latest = arena_take_zeroed(arena, count, sizeof(float));
    side.leaps = arena_take_zeroed(arena, count, sizeof(float));
    return side;
}

bool prices_open(struct prices *prices, const struct cover_run *run, const struct model *model) {
    *prices = (struct prices){.model = model};
    prices->rows = take_side(run->arena, model->rows.count);
    prices->columns = take_side(run->arena, model->columns.count);
    prices->whole = arena_take_zeroed(run->arena, model->rows.count, sizeof *prices->whole);
    prices->active = arena_take(run->arena, model->columns.count, sizeof *prices->active);
    prices->room = arena_take(run->arena, model_entries(model) / 2 + 1, sizeof *prices->room);
    prices->starts = arena_take(run->arena, model->rows.count + 1, sizeof *prices->starts);
    return cover_spend(run, 8 * (uint64_t)(model->rows.count + model->columns.count));
}

/* Half of an iteration. */
struct sweep {
    const struct groups *groups;
    const int *chosen; /* the groups to take, or NULL for all */
    int count;
    const struct pdhg_side *side;
    const float *others;
    float sign; /* 1 for shares, -1 for prices */
    float pull; /* toward the anchor */
    int tasks;
};

static float sum_at(const float *values, const int *indexes, int count) {
    float sums[4] = {0};
    int i = 0;
    for (; i + 4 <= count; i += 4) {
        for (int k = 0; k < 4; k++) {
            sums[k] += values[indexes[i + k]];
        }
    }
    for (; i < count; i++) {
        sums[0] += values[indexes[i]];
    }
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

static void sweep_slice(void *data, int index, const struct context *context) {
    const struct sweep sweep = *(const struct sweep *)data;
    const struct pdhg_side side = *sweep.side;
    int first = (int)((int64_t)sweep.count * index / sweep.tasks);
    int end = (int)((int64_t)sweep.count * (index + 1) / sweep.tasks);
    int entries = 0;
    for (int i = first; i < end; i++) {
        int g = sweep.chosen ? sweep.chosen[i] : i;
        int size = groups_size(sweep.groups, g);
        entries += size;
        float excess = sum_at(sweep.others, groups_items(sweep.groups, g), size) - 1;
        float latest = side.values[g] + sweep.sign * excess / (float)(size > 0 ? size : 1);
        latest = latest > 0 ? latest : 0;
        float leap = 2 * latest - side.values[g];
        float value = leap + sweep.pull * (side.anchors[g] - leap);
        side.latest[g] = latest;
        side.leaps[g] = leap;
        side.values[g] = value * value > 1e-24F ? value : 0; /* subnormal numbers are slow */
    }
    budget_spend(context->budget, WORK_PER_GROUP * (uint64_t)(end - first) + entries / 2);
}

static void restart(const struct pdhg_side *side, int count) {
    memcpy(side->values, side->latest, count * sizeof(float));
    memcpy(side->anchors, side->latest, count * sizeof(float));
}

static void choose_active(struct prices *prices, const struct cover_run *run, bool *is_active) {
    const struct model *model = prices->model;
    int entries = 0;
    prices->active_count = 0;
    for (int c = 0; c < model->columns.count; c++) {
        int size = groups_size(&model->columns, c);
        is_active[c] =
            prices->columns.latest[c] > 0 ||
            sum_at(prices->rows.latest, groups_items(&model->columns, c), size) > NEARLY_A_DEVICE;
        prices->active[prices->active_count] = c;
        prices->active_count += is_active[c];
        entries += is_active[c] ? size : 0;
        cover_spend(run, WORK_PER_GROUP + size / 2);
    }
    if (entries > model_entries(model) / 2) {
        prices->active_count = -1;
    }
}

static void list_active_rows(struct prices *prices, const struct cover_run *run,
                             const bool *is_active) {
    const struct groups *rows = &prices->model->rows;
    int entries = prices->starts[0] = 0;
    for (int r = 0; r < rows->count; r++) {
        for (int e = rows->starts[r], end = rows->starts[r + 1]; e < end; e++) {
            prices->room[entries] = rows->items[e];
            entries += is_active[rows->items[e]];
        }
        prices->starts[r + 1] = entries;
        cover_spend(run, WORK_PER_GROUP + groups_size(rows, r));
    }
    prices->active_rows = (struct groups){rows->count, prices->starts, prices->room};
}

static void restart_all(struct prices *prices, const struct cover_run *run) {
    const struct model *model = prices->model;
    restart(&prices->rows, model->rows.count);
    restart(&prices->columns, model->columns.count);
    prices->since_restart = 0;
    prices->active_count = -1;
    prices->active_rows = model->rows;
    struct arena_mark mark = run->arena->top;
    bool *is_active = arena_take(run->arena, model->columns.count, sizeof *is_active);
    if (is_active && prices->iterations > 0) {
        choose_active(prices, run, is_active);
    }
    if (prices->active_count >= 0) {
        list_active_rows(prices, run, is_active);
    }
    arena_release(run->arena, mark);
}

static void iterate(struct prices *prices, const struct cover_run *run) {
    const struct model *model = prices->model;
    if (prices->iterations == 0 || prices->since_restart >= 10 + prices->iterations / 5) {
        restart_all(prices, run);
    }
    float pull = 1 / (float)(prices->since_restart + 2);
    int tasks = prices->active_rows.starts[model->rows.count] / ENTRIES_PER_TASK + 1;
    bool all = prices->active_count < 0;
    struct sweep shares = {&model->columns,
                           all ? NULL : prices->active,
                           all ? model->columns.count : prices->active_count,
                           &prices->columns,
                           prices->rows.values,
                           1,
                           pull,
                           tasks};
    struct sweep rows = {&prices->active_rows,
                         NULL,
                         model->rows.count,
                         &prices->rows,
                         prices->columns.leaps,
                         -1,
                         pull,
                         tasks};
    tasks_run(run->context, tasks, sweep_slice, &shares);
    tasks_run(run->context, tasks, sweep_slice, &rows);
    prices->iterations++;
    prices->since_restart++;
}

static void add_up_columns(const struct cover_run *run, const struct model *model, const int *whole,
                           int64_t *costs) {
    for (int c = 0; c < model->columns.count && cover_spend(run, groups_size(&model->columns, c));
         c++) {
        int64_t cost = 0;
        for (int e = model->columns.starts[c]; e < model->columns.starts[c + 1]; e++) {
            cost += whole[model->columns.items[e]];
        }
        costs[c] = cost;
    }
}

static int64_t dearest_column(const struct model *model, const int64_t *costs, int row) {
    int64_t most = 0;
    for (int e = model->rows.starts[row]; e < model->rows.starts[row + 1]; e++) {
        most = costs[model->rows.items[e]] > most ? costs[model->rows.items[e]] : most;
    }
    return most;
}

/* Scales each price down by as much as its dearest column is too dear, which mends all columns.
 * Then raises the prices one by one as far as they can go. Returns their sum, or 0 if the run
 * stops. */
static int64_t mend(const struct cover_run *run, const struct model *model, int *whole,
                    int64_t *costs) {
    add_up_columns(run, model, whole, costs);
    for (int r = 0; r < model->rows.count && cover_spend(run, groups_size(&model->rows, r)); r++) {
        int64_t most = whole[r] ? dearest_column(model, costs, r) : 0;
        whole[r] = most > PRICE_OF_DEVICE ? (int64_t)whole[r] * PRICE_OF_DEVICE / most : whole[r];
    }
    add_up_columns(run, model, whole, costs);
    int64_t total = 0;
    for (int r = 0; r < model->rows.count && cover_spend(run, groups_size(&model->rows, r)); r++) {
        int64_t rise = PRICE_OF_DEVICE - dearest_column(model, costs, r);
        assert(rise >= 0);
        for (int e = model->rows.starts[r]; rise && e < model->rows.starts[r + 1]; e++) {
            costs[model->rows.items[e]] += rise;
        }
        whole[r] += rise;
        total += whole[r];
    }
    return cover_spend(run, 0) ? total : 0;
}

bool prices_improve(struct prices *prices, const struct cover_run *run, int iterations) {
    const struct model *model = prices->model;
    for (int i = 0; i < iterations && cover_spend(run, WORK_PER_ITERATION); i++) {
        iterate(prices, run);
    }
    struct arena_mark mark = run->arena->top;
    int *whole = arena_take(run->arena, model->rows.count, sizeof *whole);
    int64_t *costs = arena_take(run->arena, model->columns.count, sizeof *costs);
    if (cover_spend(run, model->rows.count)) {
        for (int r = 0; r < model->rows.count; r++) {
            float price = prices->rows.latest[r];
            whole[r] = price < 1 ? (int)(price * PRICE_OF_DEVICE) : PRICE_OF_DEVICE;
        }
        int64_t total = mend(run, model, whole, costs);
        if (total > prices->total) {
            prices->total = total;
            memcpy(prices->whole, whole, model->rows.count * sizeof *whole);
        }
    }
    arena_release(run->arena, mark);
    return cover_spend(run, 0);
}

double prices_shares(const struct prices *prices) {
    double sum = 0;
    for (int c = 0; c < prices->model->columns.count; c++) {
        sum += prices->columns.latest[c];
    }
    return sum;
}
