#ifndef GRIDSOLVE_SOLVERS_CCTV_IMPROVE_POLISH_H
#define GRIDSOLVE_SOLVERS_CCTV_IMPROVE_POLISH_H

#include "solvers/cctv/lp/relaxation.h"

/* Changes the facings where the relaxation disagrees with them, never for the worse. They must be
 * facings that the model allows, and stay so even if the run halts. */
void cctv_polish(struct cctv_run *run, const struct cctv_relaxation *lp, uint8_t *facings);

#endif
