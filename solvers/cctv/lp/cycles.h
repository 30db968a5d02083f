#ifndef GRIDSOLVE_SOLVERS_CCTV_LP_CYCLES_H
#define GRIDSOLVE_SOLVERS_CCTV_LP_CYCLES_H

#include "solvers/cctv/lp/pdhg.h"

/* Replaces the cuts that have no price with new ones that the shares break. Returns how many it
 * added. `stretch_rays` is from cctv_model_stretch_rays. */
int cctv_separate_cycles(struct cctv_run *run, struct cctv_relaxation *lp,
                         const struct groups *stretch_rays);

#endif
