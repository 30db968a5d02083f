/* The bound for a plan that need not cover everything.
 *
 * Give each cell a price of at most its weight. If no candidate's cells cost more than `each`, then
 * k devices leave cells that cost, and so weigh, at least all the prices less k times `each`.
 *
 * Prices come from the linear relaxation on a pool of candidates. An audit then casts every
 * candidate and lowers the prices, in whole numbers, wherever one is too dear. That makes the bound
 * sound whatever the pool was, and finds the candidates that the pool lacks.
 */
#ifndef GRIDSOLVE_SOLVERS_COVER_PARTIAL_RELAXATION_H
#define GRIDSOLVE_SOLVERS_COVER_PARTIAL_RELAXATION_H

#include "solvers/cover/run.h"

enum { RELAXATION_SCALE = 1 << 16 }; /* whole prices are in these parts of a weight */

struct pooled {
    int candidate;
    struct set cells;
    float weight;
    float share;
    float load; /* the prices of its cells */
};

struct relaxation {
    const struct cover_run *run;
    struct arena arena; /* holds the pool and the hints */
    VECTOR(struct pooled) pool;
    VECTOR(int) hints; /* the candidates with a share */
    double devices;    /* the sum of the shares */
    double each;
    float *prices; /* for each cell */
    int *whole;    /* for each cell: as the last audit left them */
    int64_t whole_each;
};

/* Starts with an empty pool, and each price at its weight. Close it even if this fails. */
bool relaxation_open(struct relaxation *relaxation, const struct cover_run *run,
                     const struct cover_plan *plan, int64_t each);
void relaxation_close(struct relaxation *relaxation);

/* Improves the prices for about so much work. */
void relaxation_iterate(struct relaxation *relaxation, uint64_t work);

/* Raises the plan's bound, and renews the pool. */
void relaxation_audit(struct relaxation *relaxation, struct cover_plan *plan);

static inline int64_t relaxation_cost(const int *whole, int tile, uint64_t cells) {
    int64_t cost = 0;
    for (; cells; cells &= cells - 1) {
        cost += whole[tile * 64 + lowest_bit(cells)];
    }
    return cost;
}

#endif
