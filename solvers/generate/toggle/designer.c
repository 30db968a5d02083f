#include "solvers/generate/toggle/designer.h"

#include <string.h>

/* About what a board takes that the solver does not count. */
enum { BOARD_WORK = 1000, BOARD_WORK_PER_CELL = 20 };

static void list_moves_and_bulbs(struct designer *designer, const struct toggle_instance *rules) {
    int size = (int)grid_size(&rules->grid);
    for (int move = 0; move < size; move++) {
        if (!toggle_forbids(rules, (struct entry){move, 1})) {
            designer->moves.items[designer->moves.count++] = move;
        }
    }
    for (int cell = 0; cell < size; cell++) {
        designer->bulbs.items[designer->bulbs.count++] = cell;
        designer->solved.grid.cells[cell] = 0;
    }
}

bool designer_open(struct designer *designer, const struct toggle_instance *rules) {
    struct heap *heap = designer->context->heap;
    size_t size = grid_size(&rules->grid);
    size_t moves = size;
    designer->solved = *rules;
    designer->states = 2;
    designer->solved.grid.cells = heap_alloc(heap, size, sizeof(int16_t));
    designer->moves.items = heap_alloc(heap, moves, sizeof(int));
    designer->bulbs.items = heap_alloc(heap, size, sizeof(int));
    designer->times = heap_alloc(heap, moves, 1);
    designer->undoing.entries = heap_alloc(heap, moves, sizeof(struct entry));
    designer->answers = heap_beside(heap);
    if (heap->ran_out) {
        return pack_stop(designer->pack, SHORTFALL_MEMORY);
    }
    list_moves_and_bulbs(designer, rules);
    return true;
}

void designer_close(struct designer *designer) {
    heap_release(&designer->answers);
}

/* Frees the last result. Nobody watches the progress of these many small searches. */
static struct context next_context(struct designer *designer) {
    struct context context = *designer->context;
    heap_release(&designer->answers);
    context.heap = &designer->answers;
    context.progress = NULL;
    return context;
}

bool designer_board(struct designer *designer, const uint8_t *times, const struct grid *board) {
    struct list *undoing = &designer->undoing;
    undoing->count = 0;
    for (int move = 0; move < designer->moves.count; move++) {
        undoing->entries[undoing->count] =
            (struct entry){designer->moves.items[move], designer->states - times[move]};
        undoing->count += times[move] > 0;
    }
    struct context context = next_context(designer);
    struct verdict verdict = {0};
    if (!toggle_check(&designer->solved, undoing, &context, &verdict)) {
        return pack_stop(designer->pack, SHORTFALL_MEMORY);
    }
    memcpy(board->cells, designer->solved.grid.cells, grid_size(board) * sizeof *board->cells);
    for (int bulb = 0; bulb < designer->bulbs.count; bulb++) {
        board->cells[designer->bulbs.items[bulb]] = verdict.layer[designer->bulbs.items[bulb]];
    }
    budget_spend(context.budget, BOARD_WORK + BOARD_WORK_PER_CELL * grid_size(board));
    return true;
}

bool designer_scramble(struct designer *designer, double chance, const struct grid *board) {
    struct rng *rng = &designer->pack->rng;
    for (int move = 0; move < designer->moves.count; move++) {
        int times = rng_chance(rng, chance);
        if (designer->states > 2 && times > 0) {
            times = rng_between(rng, 1, designer->states - 1);
        }
        designer->times[move] = (uint8_t)times;
    }
    return designer_board(designer, designer->times, board);
}

/* A search that was cut short decides nothing, so that the clock cannot steer the designer. */
bool designer_solve(struct designer *designer, const struct grid *board, enum effort effort,
                    struct result *result) {
    struct context context = next_context(designer);
    if (!budget_spend(context.budget, BOARD_WORK + BOARD_WORK_PER_CELL * grid_size(board))) {
        return pack_stop(designer->pack, SHORTFALL_TIME);
    }
    struct budget none;
    if (effort == EFFORT_ANY_SOLUTION) {
        budget_start(&none, BUDGET_NO_DEADLINE, 0);
        context.budget = &none;
    }
    struct toggle_instance level = designer->solved;
    level.grid = *board;
    *result = (struct result){0};
    if (!toggle_solve(&level, &context, result) || designer->answers.ran_out) {
        return pack_stop(designer->pack, SHORTFALL_MEMORY);
    }
    if (effort == EFFORT_ANY_SOLUTION) {
        budget_spend(designer->context->budget, none.work);
        return true;
    }
    return result_status(result) != RESULT_FEASIBLE || !context.budget->stopped ||
           pack_stop(designer->pack, SHORTFALL_TIME);
}

bool designer_is_symmetric(struct designer *designer, int symmetry) {
    (void)designer;
    (void)symmetry;
    return true;
}
