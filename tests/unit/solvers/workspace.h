/* A context for a solver under test, with all that it points to. */
#ifndef GRIDSOLVE_TESTS_UNIT_SOLVERS_WORKSPACE_H
#define GRIDSOLVE_TESTS_UNIT_SOLVERS_WORKSPACE_H

#include "solvers/core/result.h"
#include "solvers/core/tasks.h"

struct workspace {
    struct heap heap;
    struct budget budget;
    struct runner runner;
    struct context context;
};

/* With no deadline, one core and the best vectors. */
void workspace_open(struct workspace *workspace, uint64_t work_limit);
void workspace_close(struct workspace *workspace);

/* Runs tasks on this many threads, the last task first. It takes effect without a work limit. */
void workspace_use_cores(struct workspace *workspace, int cores);

/* A list's values by cell, and 0 for other cells. Fails the test unless the list is sorted and
 * distinct. The caller frees them. */
uint8_t *marks_of(const struct list *list, const struct grid *grid);

/* Fails the test unless there is such an extra. */
int64_t extra_number(const struct extras *extras, const char *name);

#endif
