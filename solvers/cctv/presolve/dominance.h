#ifndef GRIDSOLVE_SOLVERS_CCTV_PRESOLVE_DOMINANCE_H
#define GRIDSOLVE_SOLVERS_CCTV_PRESOLVE_DOMINANCE_H

#include "solvers/cctv/incumbent.h"

/* Drops the facings that another facing beats, and returns how many cameras lost one. The least
 * cost stays the same. Writes a promising facing for each camera, whatever the budget. */
int cctv_drop_dominated(struct cctv_run *run, struct cctv_model *model, uint8_t *facings);

/* Compacts and prunes in turn while that pays, and ends with a compact model. Offers the
 * facings of each round to the incumbent. Returns as cctv_compact does. */
bool cctv_presolve(struct cctv_run *run, struct cctv_model *model, uint8_t *facings,
                   struct cctv_incumbent *incumbent);

#endif
