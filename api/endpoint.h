/* All that the API knows about one problem. The server reads only the table and the names. */
#ifndef GRIDSOLVE_API_ENDPOINT_H
#define GRIDSOLVE_API_ENDPOINT_H

#include "api/options.h"
#include "api/read/body.h"
#include "api/write/cells.h"
#include "api/write/picture.h"
#include "solvers/core/generator.h"
#include "solvers/core/result.h"

enum { REASON_SIZE = 160 };

struct endpoint {
    const char *name;
    struct cell_rules cells;
    solver_fn *solve;

    const char *solution_member;
    cells_detail_fn *solution_detail; /* NULL if an entry is just [row, col] */
    const char *unit;                 /* what the answer counts: one, and several */
    const char *units;
    bool has_nullity;
    /* Says why there is no solution. NULL if there always is one. */
    void (*explain)(const struct grid *grid, const struct result *result, char reason[REASON_SIZE]);

    const struct picture_style *picture;

    generator_fn *generate;
    const struct option_rule *generator_rules; /* in the order of the generator's parameters */
};

extern const struct endpoint LIGHTS_ENDPOINT, TOGGLE_ENDPOINT, CCTV_ENDPOINT;

enum { ENDPOINT_COUNT = 3 };
extern const struct endpoint *const ENDPOINTS[ENDPOINT_COUNT];

#endif
