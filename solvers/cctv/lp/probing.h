#ifndef GRIDSOLVE_SOLVERS_CCTV_LP_PROBING_H
#define GRIDSOLVE_SOLVERS_CCTV_LP_PROBING_H

#include "solvers/cctv/lp/relaxation.h"

/* Adds cuts that the shares break, for about so much work, and returns how many. `stretch_rays` is
 * from cctv_model_stretch_rays. */
int cctv_separate_conflicts(struct cctv_run *run, struct cctv_relaxation *lp,
                            const struct groups *stretch_rays, uint64_t work);

#endif
