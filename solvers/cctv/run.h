/* What the techniques of one solve share: the budget, the limits and an arena.
 *
 * A run halts when its budget ends or an allocation fails. From then on cctv_spend returns false,
 * and each technique returns at once, leaving valid facings and a sound bound behind.
 */
#ifndef GRIDSOLVE_SOLVERS_CCTV_RUN_H
#define GRIDSOLVE_SOLVERS_CCTV_RUN_H

#include "solvers/core/context.h"
#include "solvers/core/groups.h"
#include "solvers/core/rng.h"

/* These steer the search and never affect its soundness. Tests lower them, so that small plans
 * reach the code meant for large ones. */
struct cctv_limits {
    int table_bits; /* elimination's first tables have up to 2^this entries */
    int iterations; /* of the relaxation, between two rounds of cuts */
    int patience;   /* branch if the bound's recent gain, times this, would not close the gap */
};

struct cctv_run {
    struct budget *budget;
    struct progress *progress; /* may be NULL */
    struct arena arena;
    struct cctv_limits limits;
    struct rng rng;
};

static inline bool cctv_spend(struct cctv_run *run, uint64_t work) {
    return budget_spend(run->budget, work) && !run->arena.out_of_memory;
}

static inline bool cctv_halted(const struct cctv_run *run) {
    return run->budget->stopped || run->arena.out_of_memory;
}

/* groups_lay_out, charged to the budget with the work of counting and putting the items. */
static inline bool cctv_lay_out(struct cctv_run *run, struct groups *groups) {
    groups_lay_out(&run->arena, groups);
    return cctv_spend(run, groups->count + 4 * (uint64_t)groups->starts[groups->count + 1]);
}

#endif
