#include "server/http/route.h"

#include <stdio.h>

static const char *const NAMES[ROUTE_SOLVE] = {
    [ROUTE_UNKNOWN] = "unknown",  [ROUTE_HEALTH] = "/healthz", [ROUTE_READY] = "/readyz",
    [ROUTE_METRICS] = "/metrics", [ROUTE_ASSET] = "static",
};

static const char GENERATE_SUFFIX[] = "/random";

static void explain_unknown(const char *path, struct error *error) {
    char routes[200] = "";
    for (int i = 0; i < ENDPOINT_COUNT; i++) {
        size_t used = strlen(routes);
        snprintf(routes + used, sizeof routes - used, "/%s, ", ENDPOINTS[i]->name);
    }
    error_set(error, ERROR_NOT_FOUND,
              "There is nothing at %s. Grids are posted to %sand /openapi.yaml lists every route.",
              error_quote(span_of(path)).text, routes);
}

struct route route_find(const char *path, struct error *error) {
    for (int i = 0; i < ENDPOINT_COUNT && path[0] == '/'; i++) {
        size_t size = strlen(ENDPOINTS[i]->name);
        if (strncmp(path + 1, ENDPOINTS[i]->name, size) == 0) {
            const char *rest = path + 1 + size;
            if (!*rest || strcmp(rest, GENERATE_SUFFIX) == 0) {
                return (struct route){.kind = *rest ? ROUTE_GENERATE : ROUTE_SOLVE, .endpoint = i};
            }
        }
    }
    for (enum route_kind kind = ROUTE_HEALTH; kind <= ROUTE_METRICS; kind++) {
        if (strcmp(path, NAMES[kind]) == 0) {
            return (struct route){.kind = kind};
        }
    }
    for (const struct asset *asset = ASSETS; asset->path; asset++) {
        if (strcmp(path, asset->path) == 0) {
            return (struct route){.kind = ROUTE_ASSET, .asset = asset};
        }
    }
    explain_unknown(path, error);
    return (struct route){.kind = ROUTE_UNKNOWN};
}

const char *route_methods(struct route route) {
    return route.kind == ROUTE_SOLVE ? "POST, OPTIONS" : "GET, HEAD, OPTIONS";
}

bool route_takes(struct route route, const char *method) {
    if (route.kind == ROUTE_SOLVE) {
        return strcmp(method, "POST") == 0;
    }
    return strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0;
}

int route_number(struct route route) {
    return (int)route.kind + 2 * route.endpoint;
}

struct route_name route_name(int number) {
    struct route_name name;
    if (number < ROUTE_SOLVE) {
        snprintf(name.text, sizeof name.text, "%s", NAMES[number]);
    } else {
        number -= ROUTE_SOLVE;
        snprintf(name.text, sizeof name.text, "/%s%s", ENDPOINTS[number / 2]->name,
                 number % 2 ? GENERATE_SUFFIX : "");
    }
    return name;
}
