/* Looks ahead at the work that jobs need, to see which would miss the time cap. */
#ifndef GRIDSOLVE_SERVER_WORK_FORECAST_H
#define GRIDSOLVE_SERVER_WORK_FORECAST_H

#include "server/work/schedule.h"

/* Whether a waiting job is to be refused if it can start no sooner than this. */
bool forecast_is_late(const struct schedule *schedule, const struct job *job, int64_t start);

/* Moves the waiting jobs that are to be refused to `late`. Returns when searches must stop for the
 * others to be on time. Running work is `slowed` times slower than on a core of its own. */
int64_t forecast(struct schedule *schedule, double slowed, int64_t now, struct job_list *late);

#endif
