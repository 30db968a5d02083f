/* From a path to what serves it. */
#ifndef GRIDSOLVE_SERVER_HTTP_ROUTE_H
#define GRIDSOLVE_SERVER_HTTP_ROUTE_H

#include "api/endpoint.h"
#include "server/http/assets.h"

enum route_kind {
    ROUTE_UNKNOWN,
    ROUTE_HEALTH,
    ROUTE_READY,
    ROUTE_METRICS,
    ROUTE_ASSET,
    ROUTE_SOLVE, /* this and the next are there once for each endpoint */
    ROUTE_GENERATE,
};
enum { ROUTE_COUNT = ROUTE_SOLVE + 2 * ENDPOINT_COUNT };

struct route {
    enum route_kind kind;
    int endpoint;              /* an index of ENDPOINTS, for the kinds that have one */
    const struct asset *asset; /* for ROUTE_ASSET */
};

/* For an unknown path, also sets the error. */
struct route route_find(const char *path, struct error *error);

/* The value of an Allow header. */
const char *route_methods(struct route route);
bool route_takes(struct route route, const char *method);

/* Routes are numbered below ROUTE_COUNT, and named from a fixed set, for the metrics. */
int route_number(struct route route);
struct route_name {
    char text[40];
};
struct route_name route_name(int number);

#endif
