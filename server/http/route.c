#include "server/http/route.h"

#include <stdio.h>
#include <strings.h>

static const char *const NAMES[ROUTE_OPERATION] = {
    [ROUTE_UNKNOWN] = "unknown",  [ROUTE_HEALTH] = "/healthz", [ROUTE_READY] = "/readyz",
    [ROUTE_METRICS] = "/metrics", [ROUTE_ASSET] = "static",
};

bool route_refuse_unknown(const char *path, struct error *error) {
    char routes[200] = "";
    for (int i = 0; i < PROBLEM_COUNT; i++) {
        size_t used = strlen(routes);
        snprintf(routes + used, sizeof routes - used, "/%s, ", PROBLEMS[i]->name);
    }
    return error_set(
        error, ERROR_NOT_FOUND,
        "There is nothing at %s. Grids are posted to %sand /openapi.yaml lists every route.",
        error_quote(span_of(path)).text, routes);
}

size_t route_host_end(const char *target) {
    size_t scheme = strncasecmp(target, "http://", 7) == 0    ? 7
                    : strncasecmp(target, "https://", 8) == 0 ? 8
                                                              : 0;
    return scheme ? scheme + strcspn(target + scheme, "/") : 0;
}

const char *route_path(const char *target) {
    const char *path = target + route_host_end(target);
    return path != target && !*path ? "/" : path;
}

struct route route_numbered(int number) {
    if (number < ROUTE_OPERATION) {
        return (struct route){.kind = (enum route_kind)number, .number = number};
    }
    return (struct route){
        .kind = ROUTE_OPERATION,
        .number = number,
        .problem = PROBLEMS[(number - ROUTE_OPERATION) / OPERATION_COUNT],
        .operation = OPERATIONS[(number - ROUTE_OPERATION) % OPERATION_COUNT],
    };
}

static bool serves(struct route route, const char *path) {
    if (route.kind != ROUTE_OPERATION) {
        return NAMES[route.kind][0] == '/' && strcmp(path, NAMES[route.kind]) == 0;
    }
    size_t size = strlen(route.problem->name);
    return path[0] == '/' && strncmp(path + 1, route.problem->name, size) == 0 &&
           strcmp(path + 1 + size, route.operation->suffix) == 0;
}

struct route route_find(const char *path) {
    for (int number = 0; number < ROUTE_COUNT; number++) {
        struct route route = route_numbered(number);
        if (serves(route, path)) {
            return route;
        }
    }
    for (const struct asset *asset = ASSETS; asset->path; asset++) {
        if (strcmp(path, asset->path) == 0) {
            return (struct route){.kind = ROUTE_ASSET, .number = ROUTE_ASSET, .asset = asset};
        }
    }
    return route_numbered(ROUTE_UNKNOWN);
}

enum body_use route_body_use(struct route route) {
    return route.kind == ROUTE_OPERATION ? route.operation->body_use(route.problem) : BODY_NONE;
}

const char *route_methods(struct route route) {
    static const char *const METHODS[] = {
        [BODY_NONE] = "GET, HEAD, OPTIONS",
        [BODY_OPTIONAL] = "GET, HEAD, POST, OPTIONS",
        [BODY_REQUIRED] = "POST, OPTIONS",
    };
    return METHODS[route_body_use(route)];
}

bool route_takes(struct route route, const char *method) {
    if (strcmp(method, "POST") == 0) {
        return route_body_use(route) != BODY_NONE;
    }
    return route_body_use(route) != BODY_REQUIRED &&
           (strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0);
}

struct route_name route_name(struct route route) {
    struct route_name name;
    if (route.kind == ROUTE_OPERATION) {
        snprintf(name.text, sizeof name.text, "/%s%s", route.problem->name,
                 route.operation->suffix);
    } else {
        snprintf(name.text, sizeof name.text, "%s", NAMES[route.kind]);
    }
    return name;
}
