/* How the API makes random grids for one problem. */
#ifndef GRIDSOLVE_API_GENERATORS_GENERATOR_H
#define GRIDSOLVE_API_GENERATORS_GENERATOR_H

#include "api/options/rule.h"
#include "solvers/core/generator.h"

struct generator {
    size_t recipe_size;
    const struct option_rule *options; /* fill the recipe */
    /* See solvers/core/generator.h. */
    bool (*generate)(const void *recipe, struct rng *rng, struct heap *heap,
                     const struct grid *grid);
};

extern const struct generator LIGHTS_GENERATOR, TOGGLE_GENERATOR, CCTV_GENERATOR;
extern const struct generator LAMPS_GENERATOR, CAMERAS_GENERATOR;

#endif
