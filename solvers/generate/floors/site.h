/* What the floor plans are drawn with. */
#ifndef GRIDSOLVE_SOLVERS_GENERATE_FLOORS_SITE_H
#define GRIDSOLVE_SOLVERS_GENERATE_FLOORS_SITE_H

#include "solvers/generate/generate.h"

enum { SITE_OPEN, SITE_WALL };

/* A rectangle of a grid. A plan is drawn for one direction, and turned over for the other. */
struct site {
    int16_t *corner;
    int rows;
    int cols;
    ptrdiff_t row_step;
    ptrdiff_t col_step;
};

static inline int16_t *site_at(struct site site, int row, int col) {
    return site.corner + row * site.row_step + col * site.col_step;
}

static inline struct site site_part(struct site site, int row, int col, int rows, int cols) {
    return (struct site){site_at(site, row, col), rows, cols, site.row_step, site.col_step};
}

static inline struct site site_transposed(struct site site) {
    return (struct site){site.corner, site.cols, site.rows, site.col_step, site.row_step};
}

static inline void site_fill(struct site site, int16_t value) {
    for (int row = 0; row < site.rows; row++) {
        for (int col = 0; col < site.cols; col++) {
            *site_at(site, row, col) = value;
        }
    }
}

/* Each draws on an open site. */
void site_draw_rooms(struct site site, struct rng *rng);
void site_draw_warehouse(struct site site, struct rng *rng);
bool site_draw_cave(struct site site, struct rng *rng, struct heap *heap);

#endif
