/* Why an order for random grids was not met, in words. */
#ifndef GRIDSOLVE_API_GENERATORS_SHORTFALL_H
#define GRIDSOLVE_API_GENERATORS_SHORTFALL_H

#include "api/error.h"
#include "solvers/core/result.h"
#include "solvers/generate/pack.h"

/* Sets the error for a pack that is not full. Returns false. */
bool shortfall_explain(const struct pack *pack, enum stop_reason interruption, int time_limit_ms,
                       struct error *error);

#endif
