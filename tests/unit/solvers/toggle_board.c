#include "tests/unit/solvers/toggle_board.h"

#include <stdlib.h>

#include "solvers/toggle/classic.h"
#include "tests/unit/solvers/workspace.h"
#include "tests/unit/unit.h"

struct grid toggle_board(int rows, int cols) {
    struct grid board = {rows, cols, calloc((size_t)rows * cols, sizeof *board.cells)};
    assert_non_null(board.cells);
    return board;
}

void toggle_board_press(struct grid *board, int row, int col) {
    static const int steps[][2] = {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (int i = 0; i < 5; i++) {
        int r = row + steps[i][0];
        int c = col + steps[i][1];
        if (r >= 0 && r < board->rows && c >= 0 && c < board->cols) {
            board->cells[r * board->cols + c] ^= 1;
        }
    }
}

int toggle_board_scramble(struct grid *board, int percent, struct rng *rng) {
    int presses = 0;
    for (int i = 0; i < (int)grid_size(board); i++) {
        if ((int)rng_below(rng, 100) < percent) {
            toggle_board_press(board, i / board->cols, i % board->cols);
            presses++;
        }
    }
    return presses;
}

/* Pressing a conflict changes nothing, because pressing is symmetric. */
void toggle_board_replay(const struct grid *board, const struct result *result) {
    struct grid flipped = toggle_board(board->rows, board->cols);
    uint8_t *marks = marks_of(&result->solution, board);
    int marked = 0;
    int marked_and_lit = 0;
    for (int i = 0; i < (int)grid_size(board); i++) {
        if (marks[i]) {
            toggle_board_press(&flipped, i / board->cols, i % board->cols);
            marked += marks[i];
            marked_and_lit += board->cells[i];
        }
    }
    bool solved = result->answer != RESULT_NO_SOLUTION;
    int wrong = 0;
    for (size_t i = 0; i < grid_size(board); i++) {
        wrong += flipped.cells[i] != (solved ? board->cells[i] : TOGGLE_OFF);
    }
    free(flipped.cells);
    free(marks);
    assert_int_equal(wrong, 0);
    if (solved) {
        assert_int_equal(marked, result->answer);
        assert_in_range(result->lower_bound, 0, result->answer);
    } else {
        assert_int_equal(marked_and_lit % 2, 1);
    }
}

static struct toggle_outcome solve_in(struct workspace *workspace, const struct grid *board) {
    struct result result = {0};
    assert_true(toggle_classic_solve(board, &workspace->context, &result));
    toggle_board_replay(board, &result);
    uint64_t fingerprint = 0;
    for (size_t i = 0; i < result.solution.count; i++) {
        fingerprint = fingerprint * 1000003 + (uint64_t)result.solution.entries[i].index;
    }
    workspace_close(workspace);
    return (struct toggle_outcome){
        result.answer, result.lower_bound,     extra_number(&result.extras, "nullity"),
        fingerprint,   workspace->budget.work, workspace->heap.peak};
}

struct toggle_outcome toggle_board_solve(const struct grid *board, enum cpu_level level,
                                         uint64_t work_limit) {
    struct workspace workspace;
    workspace_open(&workspace, work_limit);
    workspace.context.level = level;
    return solve_in(&workspace, board);
}

struct toggle_outcome toggle_board_solve_on(const struct grid *board, int cores) {
    struct workspace workspace;
    workspace_open(&workspace, BUDGET_NO_WORK_LIMIT);
    workspace_use_cores(&workspace, cores);
    return solve_in(&workspace, board);
}

void toggle_require_level(enum cpu_level level) {
    if (level > cpu_best_level()) {
        skip();
    }
}

struct polynomial {
    int degree;
    uint8_t at[GRID_MAX_SIDE + 1];
};

/* The determinant of a line of cells, with x + `constant` on the diagonal. */
static struct polynomial fibonacci(int length, int constant) {
    struct polynomial pair[2] = {{0, {1}}, {-1, {0}}};
    for (int n = 0; n < length; n++) {
        const struct polynomial *last = &pair[n % 2];
        struct polynomial *next = &pair[1 - n % 2];
        for (int i = 0; i <= n; i++) {
            next->at[i + 1] ^= last->at[i];
            next->at[i] ^= last->at[i] & constant;
        }
        next->degree = n + 1;
    }
    return pair[length % 2];
}

int toggle_board_nullity(int rows, int cols) {
    struct polynomial pair[2] = {fibonacci(rows, 1), fibonacci(cols, 0)};
    while (pair[0].degree >= 0 && pair[1].degree >= 0) {
        struct polynomial *high = &pair[pair[1].degree > pair[0].degree];
        const struct polynomial *low = &pair[high == pair];
        for (int i = 0; i <= low->degree; i++) {
            high->at[i + high->degree - low->degree] ^= low->at[i];
        }
        while (high->degree >= 0 && !high->at[high->degree]) {
            high->degree--;
        }
    }
    return pair[pair[0].degree < 0].degree;
}
