/* What a client should know about how its request was read. */
#ifndef GRIDSOLVE_API_WARNINGS_H
#define GRIDSOLVE_API_WARNINGS_H

#include "api/buffer.h"

struct warning {
    const char *code; /* static, and safe in a header */
    char detail[376]; /* a client's text goes into it only through error_quote */
};

/* Starts as {.items.heap = heap}. `items.failed` tells of a failed allocation. */
struct warnings {
    struct buffer items;
};

/* Does nothing if there is a warning with this code already, or if `warnings` is NULL. */
__attribute__((format(printf, 3, 4))) void warnings_add(struct warnings *warnings, const char *code,
                                                        const char *format, ...);

/* NULL past the last. */
const struct warning *warnings_at(const struct warnings *warnings, size_t index);

#endif
