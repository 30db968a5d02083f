/* Simulated annealing for a plan that need not cover everything. A move lifts one device and puts
 * it down nearby, or where there is more to gain. It works on casts alone, at any size of floor. */
#ifndef GRIDSOLVE_SOLVERS_COVER_PARTIAL_ANNEAL_H
#define GRIDSOLVE_SOLVERS_COVER_PARTIAL_ANNEAL_H

#include "solvers/core/rng.h"
#include "solvers/cover/run.h"
#include "solvers/cover/tally.h"

struct anneal {
    const struct cover_run *run;
    struct cover_plan *plan; /* the best so far */
    struct rng rng;
    struct tally *tallies; /* for each tile */
    uint64_t *uncovered;   /* likewise */
    int64_t total;         /* the wanted weight */
    int64_t left;
    int count;
    int room;
    int *devices;
    int *losses; /* for each device: what only it covered, when last looked at */

    /* Candidates that are worth a try; the caller may change them between runs. */
    const int *hints;
    int hint_count;
};

/* `total` is the wanted weight. */
bool anneal_open(struct anneal *anneal, const struct cover_run *run, struct cover_plan *plan,
                 int64_t total);

/* Starts from these devices, and drops the least missed while there are too many to beat the plan.
 */
void anneal_start(struct anneal *anneal, const int *devices, int count);

/* Cools from `heat` over so much work. At a heat of 1, a move may lose a device's usual gain. */
void anneal_run(struct anneal *anneal, double heat, uint64_t work);

/* About what one more device would gain. */
int64_t anneal_margin(const struct anneal *anneal);

#endif
