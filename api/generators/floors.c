#include "api/generators/generator.h"
#include "solvers/cctv/cctv.h"
#include "solvers/generate/floor.h"
#include "solvers/lights/lights.h"

struct floor_recipe {
    int plan;
};

static const char *const PLANS[] = {
    [FLOOR_ROOMS] = "rooms", [FLOOR_CAVE] = "cave", [FLOOR_WAREHOUSE] = "warehouse", NULL};

static const struct option_rule OPTIONS[] = {
    {"plan", "the kind of floor", OPTION_CHOICE, offsetof(struct floor_recipe, plan),
     .choices = PLANS},
    {0},
};

static bool generate_for_lamps(const void *recipe, struct rng *rng, struct heap *heap,
                               const struct grid *grid) {
    const struct floor_recipe *floor = recipe;
    return floor_random(floor->plan, LIGHTS_WALL, rng, heap, grid);
}

static bool generate_for_cameras(const void *recipe, struct rng *rng, struct heap *heap,
                                 const struct grid *grid) {
    const struct floor_recipe *floor = recipe;
    return floor_random(floor->plan, CCTV_WALL, rng, heap, grid);
}

const struct generator LAMPS_GENERATOR = {sizeof(struct floor_recipe), OPTIONS, generate_for_lamps};
const struct generator CAMERAS_GENERATOR = {sizeof(struct floor_recipe), OPTIONS,
                                            generate_for_cameras};
