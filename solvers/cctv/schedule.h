#ifndef GRIDSOLVE_SOLVERS_CCTV_SCHEDULE_H
#define GRIDSOLVE_SOLVERS_CCTV_SCHEDULE_H

#include "solvers/cctv/model/model.h"

/* Improves the facings of a compact model until they are proven best or the run halts, and returns
 * a lower bound. `facings` holds one that the model allows for each camera. */
int cctv_schedule(struct cctv_run *run, const struct cctv_model *model, uint8_t *facings);

#endif
