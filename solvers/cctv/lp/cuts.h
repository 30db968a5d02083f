/* The upkeep of a relaxation's cuts. */
#ifndef GRIDSOLVE_SOLVERS_CCTV_LP_CUTS_H
#define GRIDSOLVE_SOLVERS_CCTV_LP_CUTS_H

#include "solvers/cctv/lp/relaxation.h"

/* Adds a cut with these items, if the relaxation breaks it by at least `margin` and has room. */
bool cctv_lp_add_cut(struct cctv_relaxation *lp, struct cctv_cut cut, const uint32_t *items,
                     float margin);

/* Replaces the cuts that have no price with new ones that the shares break, for the work of about
 * so many passes over the model, and as much again if `probing`. `stretch_rays` is from
 * cctv_model_stretch_rays. */
void cctv_renew_cuts(struct cctv_run *run, struct cctv_relaxation *lp,
                     const struct groups *stretch_rays, int passes, bool probing);

#endif
