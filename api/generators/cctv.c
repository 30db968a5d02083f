#include "api/generators/generator.h"

#define AT(member) offsetof(struct cctv_recipe, member)

static const struct option_rule OPTIONS[] = {
    {"walls", "the chance that a cell is a wall", OPTION_NUMBER, AT(walls), .max = 1,
     .fallback = 0.1},
    {"cameras", "the chance that an open cell has a camera", OPTION_NUMBER, AT(cameras), .max = 1,
     .fallback = 0.05},
    {0},
};

static bool generate(const void *recipe, struct rng *rng, struct heap *heap,
                     const struct grid *grid) {
    return cctv_random(recipe, rng, heap, grid);
}

const struct generator CCTV_GENERATOR = {sizeof(struct cctv_recipe), OPTIONS, generate};
