/* Threads that help searches with their tasks (solvers/core/tasks.h) while cores are idle. */
#ifndef GRIDSOLVE_SERVER_WORK_CREW_H
#define GRIDSOLVE_SERVER_WORK_CREW_H

#include "solvers/core/tasks.h"

struct crew;

/* A crew for this many cores, one of which is a search's own. Its threads start when first needed.
 * NULL for one core or without memory; the other functions take that as a crew that never helps. */
struct crew *crew_start(int cores);

/* No search may be using it. */
void crew_stop(struct crew *crew);

/* Any number of searches may use the runner at once. */
struct runner *crew_runner(struct crew *crew);

/* Sets how many threads may help at a time, which is all of them at first. One that is over the
 * number stops after its present task. */
void crew_lend(struct crew *crew, int cores);

#endif
