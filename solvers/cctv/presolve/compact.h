#ifndef GRIDSOLVE_SOLVERS_CCTV_PRESOLVE_COMPACT_H
#define GRIDSOLVE_SOLVERS_CCTV_PRESOLVE_COMPACT_H

#include "solvers/cctv/model/model.h"

/* Shrinks the model in place; each choice of facings keeps its cost. Cameras left with no choice
 * that matters are dropped, and their facings go to `facings`. Afterwards every stretch has a load
 * or a crossing and lies on a ray, and a ray with stretches is in some facings but not in all.
 *
 * If the run halts, returns false, and only the model's base is still of use, as a bound. */
bool cctv_compact(struct cctv_run *run, struct cctv_model *model, uint8_t *facings);

#endif
