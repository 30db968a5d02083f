#ifndef GRIDSOLVE_SOLVERS_CCTV_SDP_SEMIDEFINITE_H
#define GRIDSOLVE_SOLVERS_CCTV_SDP_SEMIDEFINITE_H

#include "solvers/cctv/part.h"

/* Raises the part's bound while that pays, or until the work count passes `until`. Does little
 * unless most of the gap lies in choices between two things. */
void cctv_semidefinite_bound(struct cctv_run *run, struct cctv_part *part, uint64_t until);

#endif
