/* Counters for Prometheus. Only the I/O thread touches them. */
#ifndef GRIDSOLVE_SERVER_OBSERVE_METRICS_H
#define GRIDSOLVE_SERVER_OBSERVE_METRICS_H

#include "server/http/request.h"
#include "server/work/pool.h"

enum { METRICS_FIRST_STATUS = 100, METRICS_STATUSES = 500, METRICS_BUCKETS = 13 };

struct route_metrics {
    uint64_t by_status[METRICS_STATUSES];
    uint64_t by_duration[METRICS_BUCKETS];
    int64_t total_duration;
    uint64_t by_outcome[RESULT_STATUS_COUNT];
};

/* Starts zeroed. */
struct metrics {
    struct route_metrics routes[ROUTE_COUNT];
};

/* What is read at the moment of a scrape. */
struct gauges {
    struct pool_load load;
    size_t held_bytes;
    int connections;
    uint64_t dropped_log_lines;
};

void metrics_count(struct metrics *metrics, const struct request *request, int64_t duration);

void metrics_write(const struct metrics *metrics, const struct gauges *gauges,
                   const struct settings *settings, struct buffer *out);

#endif
