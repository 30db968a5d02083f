/* Puts a quarter's list in order. */
#ifndef GRIDSOLVE_SOLVERS_TOGGLE_QUARTERS_SORT_H
#define GRIDSOLVE_SOLVERS_TOGGLE_QUARTERS_SORT_H

#include "solvers/toggle/quarters/quarter.h"

/* Sorts by falling gain. The scratch is as large as the list, and the two may change places. */
void toggle_sort_list(const struct context *context, struct quarter *quarter,
                      struct projection **scratch);

#endif
