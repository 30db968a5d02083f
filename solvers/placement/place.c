#include "solvers/placement/place.h"

#include <string.h>

#include "solvers/cover/cover.h"

static struct entry entry_of(const struct place *place, int candidate) {
    const struct floor *floor = place->floor;
    int cell =
        place->geometry->cell_of_site(place->geometry, candidate_site(candidate, place->variants));
    int variant = candidate_variant(candidate, place->variants);
    return (struct entry){.index = tiling_row(floor->tiling, cell) * floor->cols +
                                   tiling_col(floor->tiling, cell),
                          .value = place->first_value + variant * place->value_step};
}

static void list_plan(const struct place *place, const struct cover_plan *plan, struct list *list) {
    list->count = plan->count;
    for (int i = 0; i < plan->count; i++) {
        list->entries[i] = entry_of(place, plan->devices[i]);
    }
}

/* Lists the plan in the order of replies and without repeats, and spoils it. A million devices may
 * have to be sorted after the deadline, so this is a radix sort, between the plan's array and the
 * list's. */
static void list_in_order(const struct place *place, const struct cover_plan *plan,
                          struct list *list) {
    enum { DIGIT_BITS = 9, DIGITS = 3, RADIX = 1 << DIGIT_BITS, VALUE_BITS = 7 };
    assert(place->variants <= 1 << VALUE_BITS);
    int *from = (int *)list->entries;
    int *to = plan->devices;
    for (int i = 0; i < plan->count; i++) {
        from[i] = entry_of(place, plan->devices[i]).index << VALUE_BITS |
                  candidate_variant(plan->devices[i], place->variants);
    }
    for (int shift = 0; shift < DIGITS * DIGIT_BITS; shift += DIGIT_BITS) {
        int starts[RADIX + 1] = {0};
        for (int i = 0; i < plan->count; i++) {
            starts[(from[i] >> shift) % RADIX + 1]++;
        }
        for (int digit = 0; digit < RADIX; digit++) {
            starts[digit + 1] += starts[digit];
        }
        for (int i = 0; i < plan->count; i++) {
            to[starts[(from[i] >> shift) % RADIX]++] = from[i];
        }
        int *sorted = to;
        to = from;
        from = sorted;
    }
    list->count = 0;
    for (int i = 0; i < plan->count; i++) {
        int variant = plan->devices[i] % (1 << VALUE_BITS);
        list->entries[list->count] = (struct entry){
            plan->devices[i] >> VALUE_BITS, place->first_value + variant * place->value_step};
        list->count += i == 0 || plan->devices[i] != plan->devices[i - 1];
    }
}

/* The first plan for a count that is too small for the whole cover is an even sample of it. */
static bool thin_out(const struct place *place, const struct survey *survey, struct arena *arena,
                     struct cover_plan *plan, struct list *list) {
    plan->count = plan->room = place->floor->placement->count;
    for (int i = 0; i < plan->count; i++) {
        plan->devices[i] =
            survey->devices[(2 * i + 1) * (int64_t)survey->count / (2 * plan->count)];
    }
    list_plan(place, plan, list);
    struct arena_mark mark = arena->top;
    struct bitmap left = bitmap_copy(arena, &survey->wanted);
    if (!left.words || !place->strike(place->geometry, arena, list, &left)) {
        return false;
    }
    plan->left = floor_weigh(place->floor, &left);
    arena_release(arena, mark);
    return true;
}

static const int16_t *tile_weights(const struct floor *floor, struct arena *arena) {
    const int16_t *weights = floor->placement->weights;
    int16_t *tiled =
        weights ? arena_take_zeroed(arena, floor->tiling.count * 64, sizeof *tiled) : NULL;
    for (int row = 0; tiled && row < floor->rows; row++) {
        for (int col = 0; col < floor->cols; col++) {
            tiled[tiling_cell(floor->tiling, row, col)] = *weights++;
        }
    }
    return tiled;
}

static struct cover_problem problem_of(const struct place *place, const struct survey *survey,
                                       struct arena *arena) {
    const struct floor *floor = place->floor;
    int count = floor->placement->count;
    struct cover_problem problem = {
        .geometry = place->geometry,
        .tiling = floor->tiling,
        .blocks = place->blocks,
        .sites = place->sites,
        .variants = place->variants,
        .rough_step = place->rough_step,
        .most_cells = place->most_cells,
        .count = count < 0 ? COVER_NO_COUNT : count,
        .spare = count < 0 ? floor_spare(floor, survey->unreachable) : 0,
        .unreachable = survey->unreachable,
    };
    problem.wanted = bitmap_tiles(arena, &survey->wanted);
    problem.weights = tile_weights(floor, arena);
    return problem;
}

bool place_solve(const struct place *place, const struct survey *survey, struct arena *arena,
                 const struct context *context, struct result *result) {
    int count = place->floor->placement->count;
    struct cover_plan whole = {survey->count, survey->devices, .room = survey->count};
    struct cover_plan plan = whole;
    plan.devices = arena_take(arena, plan.room, sizeof *plan.devices);
    struct cover_problem problem = problem_of(place, survey, arena);
    struct list *list = &result->solution;
    list->entries = heap_alloc(context->heap, plan.room, sizeof *list->entries);
    if (arena->out_of_memory || !list->entries) {
        return false;
    }
    memcpy(plan.devices, whole.devices, whole.count * sizeof *plan.devices);
    if (count >= 0 && count < plan.count && !thin_out(place, survey, arena, &plan, list)) {
        return false;
    }
    cover_improve(&problem, context, &plan, &whole);

    list_in_order(place, &plan, list);
    int64_t uncovered = survey->unreachable + plan.left;
    result->answer = count < 0 ? (int64_t)list->count : uncovered;
    result->lower_bound = count < 0 ? plan.bound : survey->unreachable + plan.bound;
    floor_add_extras(place->floor, uncovered, survey->unreachable, &result->extras);
    return true;
}
