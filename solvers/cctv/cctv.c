/* Tries every combination of facings while the budget lasts. Until that ends, the bound is the
 * number of cells that no facing of any camera sees. */
#include "solvers/cctv/cctv.h"

#include <string.h>

static const uint8_t FIRST_FACING[CCTV_WALL + 1] = {0, 1, 5, 3, 7, 15, 0};

static uint8_t turned(uint8_t facing) {
    return (facing << 1 | facing >> 3) & 15;
}

static void sweep(const struct grid *grid, const uint8_t *marks, uint8_t *seen, int cell, int step,
                  int length, int direction) {
    bool lit = false;
    for (; length > 0; length--, cell += step) {
        lit = grid->cells[cell] != CCTV_WALL && (lit || (marks[cell] & direction));
        seen[cell] |= lit;
    }
}

static int count_blind(const struct grid *grid, const uint8_t *marks, uint8_t *seen) {
    int rows = grid->rows;
    int cols = grid->cols;
    memset(seen, 0, grid_size(grid));
    for (int row = 0; row < rows; row++) {
        sweep(grid, marks, seen, row * cols, 1, cols, CCTV_EAST);
        sweep(grid, marks, seen, row * cols + cols - 1, -1, cols, CCTV_WEST);
    }
    for (int col = 0; col < cols; col++) {
        sweep(grid, marks, seen, col, cols, rows, CCTV_SOUTH);
        sweep(grid, marks, seen, (rows - 1) * cols + col, -cols, rows, CCTV_NORTH);
    }
    int blind = 0;
    for (size_t i = 0; i < grid_size(grid); i++) {
        blind += grid->cells[i] == CCTV_EMPTY && !seen[i];
    }
    return blind;
}

/* Steps to the next combination, as an odometer does. Returns false after the last. */
static bool advance(const struct grid *grid, uint8_t *marks) {
    for (size_t i = 0; i < grid_size(grid); i++) {
        marks[i] = turned(marks[i]);
        if (marks[i] != FIRST_FACING[grid->cells[i]]) {
            return true;
        }
    }
    return false;
}

bool cctv_solve(const struct grid *grid, struct budget *budget, struct heap *heap,
                struct result *result) {
    size_t size = grid_size(grid);
    uint8_t *marks = heap_alloc(heap, size, 1);
    uint8_t *seen = heap_alloc(heap, size, 1);
    *result = (struct result){.answer = (int)size + 1, .marks = heap_alloc(heap, size, 1)};
    if (!marks || !seen || !result->marks) {
        return false;
    }
    for (size_t i = 0; i < size; i++) {
        marks[i] = FIRST_FACING[grid->cells[i]] ? 15 : 0;
    }
    result->lower_bound = count_blind(grid, marks, seen);
    for (size_t i = 0; i < size; i++) {
        marks[i] = FIRST_FACING[grid->cells[i]];
    }
    do {
        int blind = count_blind(grid, marks, seen);
        if (blind < result->answer) {
            result->answer = blind;
            memcpy(result->marks, marks, size);
        }
        if (!advance(grid, marks)) {
            result->lower_bound = result->answer;
        }
    } while (result->lower_bound < result->answer && budget_spend(budget, 10 * size));
    return true;
}
