/* cctv_solve with limits of the caller's choice. */
#ifndef GRIDSOLVE_SOLVERS_CCTV_SOLVE_H
#define GRIDSOLVE_SOLVERS_CCTV_SOLVE_H

#include "solvers/cctv/run.h"
#include "solvers/core/result.h"

/* The run has its budget, arena and limits, and is otherwise zeroed. */
bool cctv_solve_in(struct cctv_run *run, const struct grid *grid, struct result *result);

#endif
