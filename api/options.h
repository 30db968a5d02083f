/* Reads the options of a request, from its query string and its JSON members, by a table. */
#ifndef GRIDSOLVE_API_OPTIONS_H
#define GRIDSOLVE_API_OPTIONS_H

#include <jansson.h>

#include "api/error.h"

enum { OPTIONS_MOST = 8 };

enum option_kind { OPTION_INTEGER, OPTION_NUMBER, OPTION_BOOLEAN, OPTION_CHOICE };

/* A table of these has at most OPTIONS_MOST rows and ends with one that has no name. Every value
 * is held as a double: a boolean is 0 or 1, and a choice is its index. */
struct option_rule {
    const char *name;
    enum option_kind kind;
    double min;
    double max;
    double fallback;
    const char *(*choice)(int index); /* NULL past the last one */
};

struct query_parameter {
    struct span name;
    struct span value;
};

/* One more than a table can hold: the first parameters of a longer query already show a fault. */
struct query {
    struct query_parameter parameters[OPTIONS_MOST + 1];
    int count;
};

/* Sets a value for each row. A member wins over a query parameter. `members` is borrowed and may
 * be NULL. */
bool options_read(const struct option_rule *rules, const struct query *query, json_t *members,
                  double *values, struct error *error);

#endif
