/* Chooses between the classic solver, which is quicker and proves more, and the general method. */
#include "solvers/toggle/toggle.h"

#include <string.h>

#include "solvers/toggle/classic.h"
#include "solvers/toggle/rules/game.h"

/* The bits that any cell of a layer has. A hole or a free target has them all. */
static int any_bits(const int16_t *cells, size_t size) {
    int16_t bits = 0;
    for (size_t i = 0; cells && i < size; i++) {
        bits |= cells[i];
    }
    return bits;
}

static bool has_plus(const struct toggle_instance *instance) {
    uint64_t plus = toggle_offset_bit(-1, 0) | toggle_offset_bit(0, -1) | toggle_offset_bit(0, 0) |
                    toggle_offset_bit(0, 1) | toggle_offset_bit(1, 0);
    return instance->offsets.given ? instance->offsets.set == plus : instance->shape == TOGGLE_PLUS;
}

bool toggle_is_classic(const struct toggle_instance *instance) {
    size_t size = grid_size(&instance->grid);
    return instance->states == 2 && !toggle_has_moves(instance) && has_plus(instance) &&
           !instance->wrap && any_bits(instance->locked, size) == 0 &&
           any_bits(instance->targets, size) >= 0 && any_bits(instance->grid.cells, size) >= 0;
}

/* To reach a target is to clear the cells that differ from it. */
static bool solve_classic(const struct toggle_instance *instance, const struct context *context,
                          struct result *result) {
    struct grid board = instance->grid;
    if (instance->targets || instance->target != TOGGLE_OFF) {
        board.cells = heap_alloc(context->heap, grid_size(&board), sizeof *board.cells);
        if (!board.cells) {
            return false;
        }
        for (size_t cell = 0; cell < grid_size(&board); cell++) {
            board.cells[cell] = toggle_misses(instance, cell, instance->grid.cells[cell]);
        }
    }
    /* With the closest goal, its count of presses is not the answer. */
    struct context classic = *context;
    classic.progress = instance->goal == TOGGLE_EXACT ? context->progress : NULL;
    return toggle_classic_solve(&board, &classic, result);
}

static bool solve_by_rules(const struct toggle_instance *instance, const struct context *context,
                           struct result *result) {
    if (toggle_is_classic(instance)) {
        if (!solve_classic(instance, context, result)) {
            return false;
        }
        if (instance->goal == TOGGLE_EXACT || result->answer != RESULT_NO_SOLUTION) {
            return true;
        }
        *result = (struct result){0};
    }
    return toggle_game_solve(instance, context, result);
}

static bool lists_left(const struct extras *extras) {
    return extras->count > 0 && strcmp(extras->items[extras->count - 1].name, "left") == 0;
}

bool toggle_solve(const struct toggle_instance *instance, const struct context *context,
                  struct result *result) {
    if (instance->goal == TOGGLE_EXACT) {
        return solve_by_rules(instance, context, result);
    }
    struct extra nothing_left = {.name = "left"};
    if (!list_reserve(&nothing_left.cells, 0, context->heap) ||
        !solve_by_rules(instance, context, result)) {
        return false;
    }
    /* A board that can reach its target has been solved as for the exact goal. */
    if (!lists_left(&result->extras)) {
        result->unfinished = result->lower_bound < result->answer;
        result->answer = result->lower_bound = 0;
        extras_add(&result->extras, nothing_left);
    }
    return true;
}
