/* A quarter's terms in a basis that suits a grouped scan. */
#ifndef GRIDSOLVE_SOLVERS_TOGGLE_QUARTERS_MIRRORS_H
#define GRIDSOLVE_SOLVERS_TOGGLE_QUARTERS_MIRRORS_H

#include "solvers/linear/echelon.h"
#include "solvers/toggle/search.h"

struct mirrors {
    int low_bits;       /* mirror images differ in these alone; 0 if a plain scan is as good */
    struct terms terms; /* the heap owns the items */
    uint32_t by_byte[4][256];
};

/* Takes the terms of quarter 0 to 3, and the echelon that expresses a cell's signature in their
 * basis. The mirrors start zeroed. False if the heap runs out. */
bool toggle_mirrors_start(const struct toggle_search *search, int index, const struct terms *terms,
                          const struct echelon *basis, struct mirrors *mirrors);

/* The quarter's projection that a choice in the new basis stands for. */
static inline uint32_t mirrors_projection(const struct mirrors *mirrors, uint32_t choice) {
    uint32_t projection = 0;
    for (int byte = 0; byte < 4; byte++) {
        projection ^= mirrors->by_byte[byte][(choice >> (8 * byte)) & 0xFF];
    }
    return projection;
}

#endif
