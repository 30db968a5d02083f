/* The interface that every solver has. */
#ifndef GRIDSOLVE_SOLVERS_CORE_RESULT_H
#define GRIDSOLVE_SOLVERS_CORE_RESULT_H

#include <stdbool.h>
#include <stdint.h>

#include "solvers/core/budget.h"
#include "solvers/core/grid.h"
#include "solvers/core/heap.h"

enum { RESULT_NO_SOLUTION = -1 };

struct result {
    int answer;      /* what the solution costs, or RESULT_NO_SOLUTION */
    int lower_bound; /* proven: no solution costs less */
    int nullity;     /* toggle only: a solvable board has 2^nullity solutions */

    /* A byte for each cell, owned by the heap. The cells with a mark other than 0 make up the
     * solution or, where there is none, the conflict that proves it. */
    uint8_t *marks;
};

enum result_status { RESULT_OPTIMAL, RESULT_FEASIBLE, RESULT_INFEASIBLE, RESULT_STATUS_COUNT };

/* Finds a valid solution whatever the budget, then improves it and the bound until they meet or
 * the budget ends. The cells must be in the problem's range. Returns false if the heap runs out. */
typedef bool solver_fn(const struct grid *grid, struct budget *budget, struct heap *heap,
                       struct result *result);

/* Derived from the numbers, so that "optimal" cannot be claimed without a bound that shows it. */
static inline enum result_status result_status(const struct result *result) {
    if (result->answer == RESULT_NO_SOLUTION) {
        return RESULT_INFEASIBLE;
    }
    return result->lower_bound == result->answer ? RESULT_OPTIMAL : RESULT_FEASIBLE;
}

#endif
