#ifndef GRIDSOLVE_SOLVERS_CCTV_LP_ZERO_HALF_H
#define GRIDSOLVE_SOLVERS_CCTV_LP_ZERO_HALF_H

#include "solvers/cctv/lp/pdhg.h"

enum { CCTV_MOST_CUT_TERMS = 24 };

/* Adds the cut that follows from these different terms, if the relaxation breaks it by at least
 * `margin` and has room. `seers` is from cctv_model_seers. */
bool cctv_cut_add(struct cctv_relaxation *lp, const struct groups *seers, const int *terms,
                  int count, float margin);

/* Drops the cuts that have no price. */
void cctv_cut_purge(struct cctv_relaxation *lp);

#endif
