/* One attempt at the bound of a whole cover, from the rows that are known by now. */
#ifndef GRIDSOLVE_SOLVERS_COVER_BOUND_ROUND_H
#define GRIDSOLVE_SOLVERS_COVER_BOUND_ROUND_H

#include "solvers/cover/rows.h"

struct round {
    uint64_t allowance; /* given: about how much work to take at most */

    int bound;
    bool solved; /* the bound is the model's minimum, so only more rows can raise it */
    int count;   /* of candidates that cover the model's rows, or -1 for none */
    int *devices;
};

/* Takes from the run's arena. It makes more rows known. */
void round_run(const struct cover_run *run, struct rows *rows, struct round *round);

#endif
