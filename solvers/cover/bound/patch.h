/* Some rows of a model, to be covered by themselves.
 *
 * A column costs a patch the prices of its rows there, and a part of what its prices leave of a
 * device, in proportion to those rows. So all the patches together are charged no more than one
 * device for it. A cover's waste in a patch is what it is charged beyond the patch's prices, and no
 * cover of the model is smaller than all the prices plus each patch's least waste.
 */
#ifndef GRIDSOLVE_SOLVERS_COVER_BOUND_PATCH_H
#define GRIDSOLVE_SOLVERS_COVER_BOUND_PATCH_H

#include "solvers/cover/bound/prices.h"

/* A way to divide a model's rows into patches. */
struct quilt {
    const struct prices *prices;
    const int *labels; /* for each row: its patch */
    int *places;       /* for each row: its place in the order of its patch */
};

struct patch {
    int label;
    int *rows;
    int count;
    bool closed;    /* it is a whole component, so every column costs one device */
    int width;      /* of the frontier in the order of `rows` */
    int64_t prices; /* of its rows */
    int64_t least;  /* no cover wastes less */
    int64_t best;   /* the waste of the cover below, or INT64_MAX */
    int devices;
    int *columns; /* room for `count` */
};

/* In a closed patch, the prices and the waste add up to whole devices. */
static inline void patch_raise(struct patch *patch, int64_t least) {
    if (patch->closed) {
        least = (int64_t)prices_devices(patch->prices + least) * PRICE_OF_DEVICE - patch->prices;
    }
    patch->least = least > patch->least ? least : patch->least;
}

#endif
