#include "solvers/lights/lights.h"
#include "api/generators/generator.h"

#define AT(member) offsetof(struct lights_recipe, member)

static const struct option_rule OPTIONS[] = {
    {"walls", "the chance that a cell is a wall", OPTION_NUMBER, AT(walls), .max = 1,
     .fallback = 0.1},
    {"lamps", "the chance that an open cell has a lamp", OPTION_NUMBER, AT(lamps), .max = 1,
     .fallback = 0.04},
    {"brightness", "of the brightest lamp", OPTION_INTEGER, AT(brightness), .min = 1,
     .max = LIGHTS_MAX_BRIGHTNESS, .fallback = 9},
    {0},
};

static bool generate(const void *recipe, struct rng *rng, struct heap *heap,
                     const struct grid *grid) {
    return lights_random(recipe, rng, heap, grid);
}

const struct generator LIGHTS_GENERATOR = {sizeof(struct lights_recipe), OPTIONS, generate};
