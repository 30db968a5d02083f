#ifndef GRIDSOLVE_SOLVERS_GRID_H
#define GRIDSOLVE_SOLVERS_GRID_H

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

#endif
