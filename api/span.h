#ifndef GRIDSOLVE_API_SPAN_H
#define GRIDSOLVE_API_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <strings.h>

/* Borrowed bytes: any values, with no terminator. `data` is never NULL. */
struct span {
    const char *data;
    size_t size;
};

static inline struct span span_of(const char *text) {
    return (struct span){text, strlen(text)};
}

static inline bool span_equals(struct span a, struct span b) {
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static inline bool span_is(struct span span, const char *text) {
    return span.size == strlen(text) && memcmp(span.data, text, span.size) == 0;
}

static inline bool span_is_any_case(struct span span, const char *text) {
    return span.size == strlen(text) && strncasecmp(span.data, text, span.size) == 0;
}

#endif
