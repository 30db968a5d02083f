#ifndef GRIDSOLVE_SOLVERS_CCTV_SDP_CERTIFICATE_H
#define GRIDSOLVE_SOLVERS_CCTV_SDP_CERTIFICATE_H

#include "solvers/cctv/sdp/quadratic.h"

/* A cost, in cells, that no choice of spins is below. It is about the constant less the sum of
 * `diagonal`, if that added to the matrix leaves no negative eigenvalue. Otherwise, or if the run
 * halts, returns -1. */
int cctv_certify(struct cctv_run *run, const struct cctv_quadratic *quadratic,
                 const float *diagonal);

#endif
