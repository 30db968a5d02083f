/* Prices on the rows of a model, such that no column's rows cost more than one device. Every cover
 * then has at least as many devices as all the prices add up to.
 *
 * Good prices come from the linear relaxation, in floating point. They are then rounded and mended
 * in whole numbers, so the bound does not depend on how accurate the relaxation was.
 */
#ifndef GRIDSOLVE_SOLVERS_COVER_BOUND_PRICES_H
#define GRIDSOLVE_SOLVERS_COVER_BOUND_PRICES_H

#include "solvers/cover/bound/model.h"

enum { PRICE_OF_DEVICE = 1 << 24 };

/* The state of the relaxation for the rows, or for the columns. */
struct pdhg_side {
    float *values;  /* prices, or shares of a device */
    float *anchors; /* the values at the last restart */
    float *latest;  /* the last step's result, which is the best estimate */
    float *leaps;   /* twice that less the value before */
};

struct prices {
    const struct model *model;
    struct pdhg_side rows;
    struct pdhg_side columns;

    /* Between restarts, only the columns that have a share or nearly earn one take part. */
    int *active;
    int active_count;          /* -1 for all */
    struct groups active_rows; /* the model's rows, with only those columns */
    int *room;                 /* for their entries, if they are at most half of the model's */
    int *starts;

    int iterations;
    int since_restart;

    int *whole;    /* for each row: sound prices, the best so far */
    int64_t total; /* their sum */
};

bool prices_open(struct prices *prices, const struct cover_run *run, const struct model *model);

/* Runs more iterations, and takes their prices if they are better. */
bool prices_improve(struct prices *prices, const struct cover_run *run, int iterations);

/* What the relaxation's shares add up to. It nears `total` as the prices near their best. */
double prices_shares(const struct prices *prices);

static inline int prices_devices(int64_t total) {
    return (int)((total + PRICE_OF_DEVICE - 1) / PRICE_OF_DEVICE);
}

#endif
