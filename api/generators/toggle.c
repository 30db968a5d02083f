#include "api/generators/generator.h"

#define AT(member) offsetof(struct toggle_recipe, member)

static const struct option_rule OPTIONS[] = {
    {"presses", "the chance that a cell is pressed", OPTION_NUMBER, AT(presses), .max = 1,
     .fallback = 0.5},
    {0},
};

static bool generate(const void *recipe, struct rng *rng, struct heap *heap,
                     const struct grid *grid) {
    return toggle_random(recipe, rng, heap, grid);
}

const struct generator TOGGLE_GENERATOR = {sizeof(struct toggle_recipe), OPTIONS, generate};
