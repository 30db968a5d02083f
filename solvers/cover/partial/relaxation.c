/* The primal-dual hybrid gradient method again, with prices capped at the weights, and `each`
 * chosen in every step so that the shares add up to the number of devices. */
#include "solvers/cover/partial/relaxation.h"

#include "solvers/cover/partial/goal.h"

/* Shares step this much further than the plain method has them, and prices as much less far. */
static const float SHARE_STEP = 0.5F;

static float weight_of(const struct cover_problem *problem, int cell) {
    return problem->weights ? (float)problem->weights[cell] : 1;
}

bool relaxation_open(struct relaxation *relaxation, const struct cover_run *run,
                     const struct cover_plan *plan, int64_t each) {
    const struct cover_problem *problem = run->problem;
    int cells = problem->tiling.count * 64;
    *relaxation =
        (struct relaxation){run,
                            {.heap = run->arena->heap, .chunk_bytes = COVER_CHUNK_BYTES},
                            .devices = goal_has_count(problem) ? problem->count : plan->count,
                            .each = (double)each};
    relaxation->prices = arena_take(run->arena, cells, sizeof *relaxation->prices);
    relaxation->whole = arena_take(run->arena, cells, sizeof *relaxation->whole);
    if (!cover_spend(run, 3 * cells)) {
        return false;
    }
    for (int cell = 0; cell < cells; cell++) {
        relaxation->prices[cell] =
            problem->wanted[cell >> 6] & bit_of(cell) ? weight_of(problem, cell) : 0;
    }
    return true;
}

void relaxation_close(struct relaxation *relaxation) {
    arena_release(&relaxation->arena, (struct arena_mark){0});
}

static float load_of(const float *prices, struct set cells, int *work) {
    float loads[2] = {0};
    for (int i = 0; i < cells.count; i++) {
        const float *tile = prices + cells.chunks[i].word * 64;
        float load = 0;
        for (uint64_t bits = cells.chunks[i].bits; bits; bits &= bits - 1, ++*work) {
            load += tile[lowest_bit(bits)];
        }
        loads[i & 1] += load;
    }
    *work += 8 * cells.count;
    return loads[0] + loads[1];
}

static int spread(float *sums, struct set cells, float amount) {
    int work = 8 * cells.count;
    for (int i = 0; i < cells.count; i++) {
        float *tile = sums + cells.chunks[i].word * 64;
        for (uint64_t bits = cells.chunks[i].bits; bits; bits &= bits - 1, work++) {
            tile[lowest_bit(bits)] += amount;
        }
    }
    return work;
}

static float next_share(const struct pooled *column, double each) {
    return column->share + (column->load - (float)each) * SHARE_STEP / column->weight;
}

/* Newton's method, on a sum that is convex and falls as `each` rises. */
static void fit_each(struct relaxation *relaxation) {
    enum { STEPS = 4 };
    for (int step = 0; step < STEPS; step++) {
        double sum = 0;
        double slope = 0;
        for (int c = 0; c < relaxation->pool.count; c++) {
            float share = next_share(&relaxation->pool.items[c], relaxation->each);
            sum += share > 0 ? share : 0;
            slope += share > 0 ? SHARE_STEP / relaxation->pool.items[c].weight : 0;
        }
        double each = slope > 0 ? relaxation->each + (sum - relaxation->devices) / slope : 0;
        relaxation->each = each > 0 ? each : 0;
    }
    cover_spend(relaxation->run, 4 * STEPS * (uint64_t)relaxation->pool.count);
}

/* Leaves in `sums` how far each cell is covered by the shares, with the step taken twice. */
static void step_shares(struct relaxation *relaxation, float *sums) {
    const struct cover_run *run = relaxation->run;
    int work = 0;
    for (int c = 0; c < relaxation->pool.count && cover_spend(run, work); c++) {
        work = 0;
        relaxation->pool.items[c].load =
            load_of(relaxation->prices, relaxation->pool.items[c].cells, &work);
    }
    fit_each(relaxation);
    for (int c = 0; c < relaxation->pool.count && cover_spend(run, work); c++) {
        struct pooled *column = &relaxation->pool.items[c];
        float share = next_share(column, relaxation->each);
        share = share > 0 ? share : 0;
        work =
            share + column->share > 0 ? spread(sums, column->cells, 2 * share - column->share) : 5;
        column->share = share;
    }
}

static void step_prices(struct relaxation *relaxation, const float *steps, float *sums) {
    const struct cover_problem *problem = relaxation->run->problem;
    for (int tile = 0; tile < problem->tiling.count; tile++) {
        for (int cell = tile * 64; problem->wanted[tile] && cell < tile * 64 + 64; cell++) {
            float price = relaxation->prices[cell] + steps[cell] * (1 - sums[cell]);
            price = price < weight_of(problem, cell) ? price : weight_of(problem, cell);
            relaxation->prices[cell] = price > 0 ? price : 0;
            sums[cell] = 0;
        }
        cover_spend(relaxation->run, problem->wanted[tile] ? 80 : 1);
    }
}

static void size_steps(const struct relaxation *relaxation, float *steps) {
    const struct cover_run *run = relaxation->run;
    for (int c = 0, work = 0; c < relaxation->pool.count && cover_spend(run, work); c++) {
        work = spread(steps, relaxation->pool.items[c].cells, 1);
    }
    for (int cell = 0; cell < run->problem->tiling.count * 64; cell++) {
        bool wanted = run->problem->wanted[cell >> 6] & bit_of(cell);
        steps[cell] = wanted ? weight_of(run->problem, cell) / SHARE_STEP / (steps[cell] + 1) : 0;
    }
}

/* Without a count, the best prices are those for the number of devices that they call for. */
static void aim_devices(struct relaxation *relaxation) {
    const struct cover_problem *problem = relaxation->run->problem;
    double total = 0;
    for (int cell = 0; cell < problem->tiling.count * 64; cell++) {
        total += relaxation->prices[cell];
    }
    double devices = (total - (double)problem->spare) / (relaxation->each + 1e-6);
    double least = 0.9 * relaxation->devices;
    double most = 1.05 * relaxation->devices;
    relaxation->devices = devices < least ? least : devices < most ? devices : most;
}

void relaxation_iterate(struct relaxation *relaxation, uint64_t work) {
    const struct cover_run *run = relaxation->run;
    int cells = run->problem->tiling.count * 64;
    uint64_t end = run->context->budget->work + work;
    struct arena_mark mark = run->arena->top;
    float *steps = arena_take_zeroed(run->arena, cells, sizeof *steps);
    float *sums = arena_take_zeroed(run->arena, cells, sizeof *sums);
    if (cover_spend(run, 4 * cells)) {
        size_steps(relaxation, steps);
    }
    for (int i = 1; cover_spend(run, 0) && run->context->budget->work < end; i++) {
        step_shares(relaxation, sums);
        step_prices(relaxation, steps, sums);
        if (i % 32 == 0 && !goal_has_count(run->problem)) {
            aim_devices(relaxation);
        }
    }
    arena_release(run->arena, mark);
}
