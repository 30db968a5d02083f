#ifndef GRIDSOLVE_SOLVERS_CCTV_LP_BRANCHING_H
#define GRIDSOLVE_SOLVERS_CCTV_LP_BRANCHING_H

#include "solvers/cctv/lp/pdhg.h"

struct cctv_branch {
    int camera;
    int place; /* of one of its facings */
};

/* Picks what to branch on, given the best facings so far: an allowed facing of a camera that has
 * others. Returns false if there is none, or the run halts. */
bool cctv_choose_branch(struct cctv_run *run, const struct cctv_relaxation *lp,
                        const uint8_t *facings, struct cctv_branch *choice);

#endif
