#ifndef GRIDSOLVE_SOLVERS_CCTV_MODEL_BUILD_H
#define GRIDSOLVE_SOLVERS_CCTV_MODEL_BUILD_H

#include "solvers/cctv/model/model.h"
#include "solvers/cctv/model/sight.h"

/* The model of a plan, in which a camera's id is its cell. Cameras whose facing cannot matter are
 * left out. Runs to its end whatever the budget. */
bool cctv_build(struct cctv_run *run, const struct cctv_plan *plan, struct cctv_model *model);

#endif
