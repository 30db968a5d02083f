/* Shares the search workers' time, so that every waiting search gets a turn before its limit. */
#ifndef GRIDSOLVE_SERVER_SHARE_H
#define GRIDSOLVE_SERVER_SHARE_H

#include "server/job.h"

/* Sets the deadline of each running search. Both lists are linked by `next`: `running` from the
 * oldest, and `waiting` from the earliest stop_at. */
void share_time(struct job *running, const struct job *waiting, int workers);

#endif
