/* Shrinks a model without changing its minimum, counting the forced candidates:
 *
 * - A column goes if another covers all its rows.
 * - A row goes if every column of another row covers it too.
 * - A row with one column forces that column, and the column's rows go.
 */
#ifndef GRIDSOLVE_SOLVERS_COVER_BOUND_REDUCTIONS_H
#define GRIDSOLVE_SOLVERS_COVER_BOUND_REDUCTIONS_H

#include "solvers/cover/bound/model.h"

/* Repeats them while they pay. If it returns false, the model is spoilt. */
bool reductions_apply(const struct cover_run *run, struct model *model);

#endif
