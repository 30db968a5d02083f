/* The linear relaxation of a model, and the bounds that it gives. */
#ifndef GRIDSOLVE_SOLVERS_CCTV_LP_PDHG_H
#define GRIDSOLVE_SOLVERS_CCTV_LP_PDHG_H

#include "solvers/cctv/model/model.h"

/* Bounds are counted in these parts of a cell. */
enum { CCTV_PRICE_UNIT = 1 << 12 };

/* A number for each facing of a camera. */
typedef float cctv_quad __attribute__((vector_size(CCTV_MOST_FACINGS * sizeof(float))));

/* A cut says: the dark terms among its own, plus the coefficients of its cameras' facings, add up
 * to at least `least`. Its items are the terms and then the cameras, each as camera << 8 with two
 * bits of coefficient for each facing. */
struct cctv_cut {
    int first_item;
    uint8_t term_count;
    uint8_t camera_count;
    int16_t least;
    float step;
    float price;
};

static inline int cctv_item_camera(uint32_t item) {
    return (int)(item >> 8);
}

static inline int cctv_item_coefficient(uint32_t item, int place) {
    return (int)(item >> 2 * place & 3);
}

struct cctv_relaxation {
    const struct cctv_model *model;
    uint8_t *allowed; /* by camera, as bits: the places of the facings that may be taken */

    float step_scale; /* a factor on the steps: 1 is safe, and more is faster while it works */

    /* By camera. */
    cctv_quad *shares;       /* how much of each facing it takes */
    cctv_quad *extrapolated; /* the shares plus their last step, which the prices respond to */
    cctv_quad *gains;
    float *share_steps;

    /* By term. */
    int *columns;
    float *loads;
    float *darks; /* how dark it is */
    float *extrapolated_darks;
    float *dark_steps;
    float *prices;
    float *price_steps;
    float *cut_prices; /* summed over the cuts that it is in */
    float *covers;

    /* By stretch. */
    int *first_crossings;
    float *lights;
    float *stretch_prices;
    double *sums;

    struct cctv_cut *cuts;
    uint32_t *items;
    int cut_count;
    int item_count;
    int cut_room;
    int item_room;
    cctv_quad *patterns; /* the coefficients that each byte stands for */
};

bool cctv_pdhg_start(struct cctv_run *run, const struct cctv_model *model,
                     struct cctv_relaxation *lp);

/* Moves shares and prices toward their optimum. Returns false if the run halts. */
bool cctv_pdhg_iterate(struct cctv_run *run, struct cctv_relaxation *lp, int iterations);

/* Shortens the steps, for when the bound has fallen. */
void cctv_pdhg_damp(struct cctv_relaxation *lp);

/* How much of a camera's shares light one way. */
static inline float cctv_lp_share(const struct cctv_camera *camera, cctv_quad shares, int way) {
    float sum = 0;
    for (int k = 0; k < CCTV_MOST_FACINGS; k++) {
        sum += shares[k] * (float)(camera->facings[k] >> way & 1);
    }
    return sum;
}

/* Writes each camera's facing with the largest share. */
void cctv_lp_round(const struct cctv_relaxation *lp, uint8_t *facings);

#endif
