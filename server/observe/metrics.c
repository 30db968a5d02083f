#include "server/observe/metrics.h"

#include <inttypes.h>

#include "api/write/format.h"

/* In seconds. The last bucket has no bound. */
static const double BOUNDS[METRICS_BUCKETS - 1] = {0.001, 0.005, 0.01, 0.025, 0.05, 0.1,
                                                   0.25,  0.5,   1,    2,     3,    10};

static double seconds(int64_t nanoseconds) {
    return (double)nanoseconds / 1e9;
}

void metrics_count(struct metrics *metrics, const struct request *request, int64_t duration) {
    struct route_metrics *route = &metrics->routes[request->route.number];
    unsigned status = request->status - METRICS_FIRST_STATUS;
    assert(status < METRICS_STATUSES);
    int bucket = 0;
    while (bucket < METRICS_BUCKETS - 1 && seconds(duration) > BOUNDS[bucket]) {
        bucket++;
    }
    route->by_status[status]++;
    route->by_duration[bucket]++;
    route->total_duration += duration;
    if (request_was_solved(request)) {
        route->by_outcome[request_reply(request)->status]++;
    }
}

/* Returns the name, for the samples that follow. */
static const char *declare(struct buffer *out, const char *name, const char *type,
                           const char *help) {
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
    return name;
}

/* Prometheus sees no increase in a series' first sample, so those that alerts watch start at 0. */
static bool starts_at_zero(int status) {
    return status == 200 || status == STATUS_ABANDONED || status == 503;
}

static void write_requests(const struct metrics *metrics, struct buffer *out) {
    const char *name = declare(out, "gridsolve_requests_total", "counter",
                               "Requests ended. Status 499 is a reply that was not sent whole.");
    for (int route = 0; route < ROUTE_COUNT; route++) {
        for (int status = 0; status < METRICS_STATUSES; status++) {
            uint64_t count = metrics->routes[route].by_status[status];
            if (count > 0 || starts_at_zero(METRICS_FIRST_STATUS + status)) {
                buffer_printf(out, "%s{route=\"%s\",status=\"%d\"} %" PRIu64 "\n", name,
                              route_name(route_numbered(route)).text, METRICS_FIRST_STATUS + status,
                              count);
            }
        }
    }
}

static void write_durations(const struct metrics *metrics, struct buffer *out) {
    const char *name = declare(out, "gridsolve_request_duration_seconds", "histogram",
                               "From a request's headers to its reply's last byte.");
    for (int number = 0; number < ROUTE_COUNT; number++) {
        const struct route_metrics *route = &metrics->routes[number];
        struct route_name label = route_name(route_numbered(number));
        uint64_t count = 0;
        for (int bucket = 0; bucket < METRICS_BUCKETS; bucket++) {
            char bound[16] = "+Inf";
            if (bucket < METRICS_BUCKETS - 1) {
                snprintf(bound, sizeof bound, "%g", BOUNDS[bucket]);
            }
            count += route->by_duration[bucket];
            buffer_printf(out, "%s_bucket{route=\"%s\",le=\"%s\"} %" PRIu64 "\n", name, label.text,
                          bound, count);
        }
        buffer_printf(out, "%s_sum{route=\"%s\"} %.6f\n%s_count{route=\"%s\"} %" PRIu64 "\n", name,
                      label.text, seconds(route->total_duration), name, label.text, count);
    }
}

static void write_outcomes(const struct metrics *metrics, struct buffer *out) {
    const char *name =
        declare(out, "gridsolve_solves_total", "counter", "Solves, by how far they were proven.");
    for (int number = 0; number < ROUTE_COUNT; number++) {
        struct route route = route_numbered(number);
        if (route.operation != &SOLVE_OPERATION) {
            continue;
        }
        for (enum result_status status = 0; status < RESULT_STATUS_COUNT; status++) {
            buffer_printf(out, "%s{route=\"%s\",outcome=\"%s\"} %" PRIu64 "\n", name,
                          route_name(route).text, format_status_name(status),
                          metrics->routes[number].by_outcome[status]);
        }
    }
}

static void write_by_lane(struct buffer *out, const char *name, const char *help,
                          const int values[LANE_COUNT]) {
    declare(out, name, "gauge", help);
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        buffer_printf(out, "%s{lane=\"%s\"} %d\n", name, LANE_NAMES[lane], values[lane]);
    }
}

static void write_one(struct buffer *out, const char *name, const char *type, const char *help,
                      uint64_t value) {
    buffer_printf(out, "%s %" PRIu64 "\n", declare(out, name, type, help), value);
}

void metrics_write(const struct metrics *metrics, const struct gauges *gauges,
                   const struct settings *settings, struct buffer *out) {
    write_requests(metrics, out);
    write_durations(metrics, out);
    write_outcomes(metrics, out);
    write_by_lane(out, "gridsolve_queue_depth", "Requests waiting for a worker.",
                  gauges->load.waiting);
    write_by_lane(out, "gridsolve_busy_workers", "Threads at work.", gauges->load.busy);
    write_one(out, "gridsolve_workers", "gauge", "The workers of each lane.", settings->workers);
    buffer_printf(
        out, "%s %.3f\n",
        declare(out, "gridsolve_processor_share_ratio", "gauge",
                "Of the processor time that busy workers could use, the part that they get."),
        gauges->load.processor_share);
    write_one(out, "gridsolve_search_work_total", "counter",
              "Work done by searches, in units of about a nanosecond of one core.",
              gauges->load.search_work);
    write_one(out, "gridsolve_held_bytes", "gauge", "Memory held for bodies, solves and replies.",
              gauges->held_bytes);
    write_one(out, "gridsolve_memory_limit_bytes", "gauge", "The cap on the memory held.",
              settings->max_memory_mib * MIB);
    write_one(out, "gridsolve_connections", "gauge", "Open connections.", gauges->connections);
    write_one(out, "gridsolve_log_lines_dropped_total", "counter",
              "Log lines that could not be written, or not in time.", gauges->dropped_log_lines);
}
