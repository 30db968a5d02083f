/* The search for the fewest devices that cover every wanted cell. */
#ifndef GRIDSOLVE_SOLVERS_COVER_WHOLE_H
#define GRIDSOLVE_SOLVERS_COVER_WHOLE_H

#include "solvers/cover/run.h"

struct whole_goal {
    int enough;          /* it ends once the plan has no more devices than this */
    uint64_t work_limit; /* or soon after the run's budget has counted this much */
    bool reports;
};

/* Improves a plan that covers everything, and its bound on the number of devices. */
void whole_search(const struct cover_run *run, struct cover_plan *plan, struct whole_goal goal);

#endif
