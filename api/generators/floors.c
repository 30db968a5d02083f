#include "api/generators/generator.h"
#include "solvers/cctv/cctv.h"
#include "solvers/lights/lights.h"

static const char *const PLANS[] = {
    [FLOOR_ROOMS] = "rooms", [FLOOR_CAVE] = "cave", [FLOOR_WAREHOUSE] = "warehouse", NULL};

static const struct option_rule OPTIONS[] = {
    {"plan", "the kind of floor", OPTION_CHOICE, offsetof(struct floor_recipe, plan),
     .choices = PLANS},
    {0},
};

static void generate_for_lamps(const void *recipe, const void *rules, const struct context *context,
                               struct pack *pack) {
    (void)rules;
    generate_floors(recipe, LIGHTS_WALL, context, pack);
}

static void generate_for_cameras(const void *recipe, const void *rules,
                                 const struct context *context, struct pack *pack) {
    (void)rules;
    generate_floors(recipe, CCTV_WALL, context, pack);
}

const struct generator LAMPS_GENERATOR = {
    .recipe_size = sizeof(struct floor_recipe),
    .options = OPTIONS,
    .generate = generate_for_lamps,
};

const struct generator CAMERAS_GENERATOR = {
    .recipe_size = sizeof(struct floor_recipe),
    .options = OPTIONS,
    .generate = generate_for_cameras,
};
