/* The forms that a reply can take. */
#ifndef GRIDSOLVE_API_WRITE_FORMAT_H
#define GRIDSOLVE_API_WRITE_FORMAT_H

#include "api/buffer.h"
#include "api/endpoint.h"

/* What there is to say. Everything is borrowed. */
struct report {
    const struct endpoint *endpoint;
    const struct grid *grid;
    const struct result *result;
    bool with_solution;
    bool with_grid;
    struct heap *scratch; /* released by the caller */
};

/* Sets out->failed if memory runs out. */
typedef void format_fn(const struct report *report, struct buffer *out);

format_fn format_json, format_text, format_png;

struct format {
    const char *name;
    const char *content_type;
    format_fn *write;
    /* Kept back from the search for writing, with room for a busy machine. */
    int reserved_ns;
    int reserved_ns_per_cell;
};

/* The default comes first, and a row with no name last. */
extern const struct format FORMATS[];

const char *format_status_name(enum result_status status);

/* The shades for the endpoint's picture, in the scratch heap, or NULL. */
const uint8_t *format_shades(const struct report *report);

#endif
