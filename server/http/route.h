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

/* For an unknown path, also sets the error. */
struct route route_find(const char *path, struct error *error);
struct route route_numbered(int number);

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
