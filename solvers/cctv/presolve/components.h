#ifndef GRIDSOLVE_SOLVERS_CCTV_PRESOLVE_COMPONENTS_H
#define GRIDSOLVE_SOLVERS_CCTV_PRESOLVE_COMPONENTS_H

#include "solvers/cctv/model/model.h"

/* Splits a compact model into parts that share no load, so that its cost is its base plus the
 * costs of the parts. Each part is compact and has a base of 0. Returns the parts, or NULL if the
 * run halts. */
struct cctv_model *cctv_components(struct cctv_run *run, const struct cctv_model *model,
                                   int *part_count);

#endif
