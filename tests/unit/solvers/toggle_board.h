/* Lights Out boards for tests, and checks of results by the rules alone. */
#ifndef GRIDSOLVE_TESTS_UNIT_SOLVERS_TOGGLE_BOARD_H
#define GRIDSOLVE_TESTS_UNIT_SOLVERS_TOGGLE_BOARD_H

#include "solvers/core/rng.h"
#include "solvers/toggle/toggle.h"

/* A dark board. The caller frees its cells. */
struct grid toggle_board(int rows, int cols);

void toggle_board_press(struct grid *board, int row, int col);

/* Presses each cell with this chance in a hundred, and returns the number of presses. */
int toggle_board_scramble(struct grid *board, int percent, struct rng *rng);

/* Asserts that the marks clear the board in `answer` presses, or else are a conflict. */
void toggle_board_replay(const struct grid *board, const struct result *result);

struct toggle_outcome {
    int answer;
    int lower_bound;
    int nullity;
    uint64_t fingerprint; /* of the marks */
    uint64_t work;
    size_t peak;
};

/* Solves and replays. */
struct toggle_outcome toggle_board_solve(const struct grid *board, enum cpu_level level,
                                         uint64_t work_limit);

/* The same without a limit, on this many threads. */
struct toggle_outcome toggle_board_solve_on(const struct grid *board, int cores);

/* The degree of the gcd of the two sides' Fibonacci polynomials, a coefficient at a time. */
int toggle_board_nullity(int rows, int cols);

/* Skips the running test unless the processor has this level. */
void toggle_require_level(enum cpu_level level);

#endif
