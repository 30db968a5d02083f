#ifndef GRIDSOLVE_SOLVERS_CCTV_ELIMINATE_TABULATE_H
#define GRIDSOLVE_SOLVERS_CCTV_ELIMINATE_TABULATE_H

#include "solvers/cctv/eliminate/factor_graph.h"

/* The graph of a compact model, with all cameras queued. Leaves out the terms that are wider than
 * `most_width`, which relaxes it. */
bool cctv_tabulate(struct cctv_run *run, const struct cctv_model *model, int most_width,
                   struct cctv_factor_graph *graph);

#endif
