#ifndef GRIDSOLVE_SOLVERS_CCTV_ELIMINATE_DEAD_ENDS_H
#define GRIDSOLVE_SOLVERS_CCTV_ELIMINATE_DEAD_ENDS_H

#include "solvers/cctv/eliminate/factor_graph.h"

/* Drops beaten facings of the cameras whose factors have changed, until none is left to look at or
 * some camera is no wider than `enough`. The least cost stays the same. */
bool cctv_drop_dead_ends(struct cctv_factor_graph *graph, int enough);

#endif
