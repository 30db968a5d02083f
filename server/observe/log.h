/* One JSON line a request on standard output. A thread of its own does the writing, and lines
 * are dropped while it is behind, so that a stalled reader cannot stall the service. */
#ifndef GRIDSOLVE_SERVER_OBSERVE_LOG_H
#define GRIDSOLVE_SERVER_OBSERVE_LOG_H

#include "server/http/request.h"

struct log;

/* NULL if memory or threads run out. */
struct log *log_start(void);

void log_request(struct log *log, const struct request *request, int64_t duration);

/* The lines lost so far, to a slow reader or a failed write. `log` may be NULL. */
uint64_t log_dropped(const struct log *log);

/* Waits a moment for the last lines. `log` may be NULL. */
void log_stop(struct log *log);

#endif
