#ifndef GRIDSOLVE_SOLVERS_CORE_GRID_H
#define GRIDSOLVE_SOLVERS_CORE_GRID_H

#include <stddef.h>
#include <stdint.h>

enum { GRID_MAX_SIDE = 1000 };

/* Cells in reading order, with no padding. Both sides are 1 to GRID_MAX_SIDE. */
struct grid {
    int rows;
    int cols;
    int16_t *cells;
};

static inline size_t grid_size(const struct grid *grid) {
    return (size_t)grid->rows * (size_t)grid->cols;
}

/* Lists the indexes of the cells that share a side with this one, and returns their number. */
static inline int grid_neighbours(const struct grid *grid, int cell, int neighbours[4]) {
    int row = cell / grid->cols;
    int col = cell % grid->cols;
    int count = 0;
    if (row > 0) {
        neighbours[count++] = cell - grid->cols;
    }
    if (col > 0) {
        neighbours[count++] = cell - 1;
    }
    if (col + 1 < grid->cols) {
        neighbours[count++] = cell + 1;
    }
    if (row + 1 < grid->rows) {
        neighbours[count++] = cell + grid->cols;
    }
    return count;
}

#endif
