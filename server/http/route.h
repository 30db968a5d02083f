/* From a path to what serves it. */
#ifndef GRIDSOLVE_SERVER_HTTP_ROUTE_H
#define GRIDSOLVE_SERVER_HTTP_ROUTE_H

#include "api/operation.h"
#include "server/http/assets.h"

enum route_kind {
    ROUTE_UNKNOWN,
    ROUTE_HEALTH,
    ROUTE_READY,
    ROUTE_METRICS,
    ROUTE_ASSET,
    ROUTE_OPERATION, /* there is one for each operation on each problem */
};
enum { ROUTE_COUNT = ROUTE_OPERATION + PROBLEM_COUNT * OPERATION_COUNT };

struct route {
    enum route_kind kind;
    int number;                    /* below ROUTE_COUNT; all assets share one */
    const struct asset *asset;     /* for ROUTE_ASSET */
    const struct problem *problem; /* this and the next for ROUTE_OPERATION */
    const struct operation *operation;
};

/* A target may have a scheme and a host before its path (RFC 9112, 3.2.2). These give their length,
 * which is usually 0, and what follows them. */
size_t route_host_end(const char *target);
const char *route_path(const char *target);

struct route route_find(const char *path);
struct route route_numbered(int number);

/* Sets the error for a path that has no route, and returns false. */
bool route_refuse_unknown(const char *path, struct error *error);

enum body_use route_body_use(struct route route);

/* The value of an Allow header. */
const char *route_methods(struct route route);
bool route_takes(struct route route, const char *method);

/* From a fixed set, for the metrics. */
struct route_name {
    char text[40];
};
struct route_name route_name(struct route route);

#endif
