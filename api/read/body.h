/* From a request's body to its grid. */
#ifndef GRIDSOLVE_API_READ_BODY_H
#define GRIDSOLVE_API_READ_BODY_H

#include <jansson.h>

#include "api/error.h"
#include "api/span.h"
#include "solvers/core/cpu.h"
#include "solvers/core/grid.h"
#include "solvers/core/heap.h"

/* What an endpoint takes as a cell. */
struct cell_rules {
    int min;
    int max;
    bool bulbs;          /* also true and false, and rows written with O (on) and # (off) */
    const char *meaning; /* completes "A cell is ..." */
};

/* Reads a body in any accepted form, touching no byte outside it.
 *
 * On success the grid's cells are a block of the heap, and *members is handed over: an object
 * with the members other than "grid", or NULL if there are none. A repeated member is refused
 * here; the others are for the caller to check. On failure *members is NULL. */
bool body_read(struct span body, const struct cell_rules *rules, struct heap *heap,
               struct grid *grid, json_t **members, struct error *error);

/* The same, with no vector instructions above `level`. */
bool body_read_with(enum cpu_level level, struct span body, const struct cell_rules *rules,
                    struct heap *heap, struct grid *grid, json_t **members, struct error *error);

#endif
