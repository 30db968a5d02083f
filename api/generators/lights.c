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
    {"solvable", "false gives a near miss with the answer -1", OPTION_BOOLEAN, AT(solvable),
     .fallback = true},
    {0},
};

static void generate(const void *recipe, const void *rules, const struct context *context,
                     struct pack *pack) {
    (void)rules;
    generate_lights(recipe, context, pack);
}

const struct generator LIGHTS_GENERATOR = {
    .recipe_size = sizeof(struct lights_recipe),
    .options = OPTIONS,
    .generate = generate,
};
