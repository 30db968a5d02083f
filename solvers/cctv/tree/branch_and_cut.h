#ifndef GRIDSOLVE_SOLVERS_CCTV_TREE_BRANCH_AND_CUT_H
#define GRIDSOLVE_SOLVERS_CCTV_TREE_BRANCH_AND_CUT_H

#include "solvers/cctv/part.h"

/* Improves an open part's facings and its bound until they meet, the run halts, or the work count
 * passes `until`. */
void cctv_branch_and_cut(struct cctv_run *run, struct cctv_part *part, uint64_t until);

#endif
