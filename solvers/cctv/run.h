/* What the techniques of one solve share: the budget, the limits and a stack of memory.
 *
 * A run halts when its budget ends or an allocation fails. From then on cctv_spend returns false,
 * and each technique returns at once, leaving valid facings and a sound bound behind.
 */
#ifndef GRIDSOLVE_SOLVERS_CCTV_RUN_H
#define GRIDSOLVE_SOLVERS_CCTV_RUN_H

#include "solvers/core/budget.h"
#include "solvers/core/heap.h"
#include "solvers/core/rng.h"

/* These steer the search and never affect its soundness. Tests lower them, so that small plans
 * reach the code meant for large ones. */
struct cctv_limits {
    size_t chunk_bytes; /* the least memory to take from the heap at a time */
    int table_bits;     /* elimination's first tables have up to 2^this entries */
    int iterations;     /* of the relaxation, between two rounds of cuts */
    int patience;       /* branch if the bound's recent gain, times this, would not close the gap */
};

enum { CCTV_ALIGNMENT = 16 };

struct cctv_chunk;

/* A place on the stack of memory: in a chunk, or with none, in the run's floor. */
struct cctv_mark {
    struct cctv_chunk *chunk;
    size_t used;
};

struct cctv_run {
    struct budget *budget;
    struct heap *heap;
    struct cctv_limits limits;
    struct rng rng;
    char *floor; /* the caller's aligned memory, used before any from the heap; may be NULL */
    size_t floor_bytes;
    struct cctv_mark top;
    bool out_of_memory;
};

/* Room on the stack for `count` items. If there is none, sets out_of_memory and returns NULL. */
void *cctv_take(struct cctv_run *run, size_t count, size_t item_size);
void *cctv_take_zeroed(struct cctv_run *run, size_t count, size_t item_size);

/* Gives back all that was taken since run->top was `mark`. */
void cctv_release(struct cctv_run *run, struct cctv_mark mark);

static inline bool cctv_spend(struct cctv_run *run, uint64_t work) {
    return budget_spend(run->budget, work) && !run->out_of_memory;
}

static inline bool cctv_halted(const struct cctv_run *run) {
    return run->budget->stopped || run->out_of_memory;
}

#endif
