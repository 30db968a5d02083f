#include "api/call.h"
#include "api/generators/generator.h"
#include "api/write/cells.h"

enum { DEFAULT_SIDE = 10, GENERATE_NS_PER_CELL = 50 };

struct generating {
    struct grid grid;
    int64_t seed;
    void *recipe;
};

#define AT(member) offsetof(struct generating, member)

static const struct option_rule OPTIONS[] = {
    {"rows", "if left out, as many as columns, or else 10", OPTION_INTEGER, AT(grid.rows), .min = 1,
     .max = GRID_MAX_SIDE},
    {"cols", "if left out, as many as rows, or else 10", OPTION_INTEGER, AT(grid.cols), .min = 1,
     .max = GRID_MAX_SIDE},
    /* Up to the last integer that JavaScript holds exactly. */
    {"seed", "the same seed gives the same grid; random if left out", OPTION_LONG, AT(seed),
     .max = 0x1p53 - 1, .fallback = -1},
    {0},
};

static enum body_use body_use(const struct problem *problem) {
    (void)problem;
    return BODY_NONE;
}

static bool open_call(struct call *call) {
    struct generating *generating = call->state;
    const struct generator *generator = call->problem->generator;
    generating->recipe = heap_zeroed(call->heap, 1, generator->recipe_size);
    if (!generating->recipe) {
        return error_no_memory(call->error);
    }
    options_add_table(&call->options, OPTIONS, generating);
    options_add_table(&call->options, generator->options, generating->recipe);
    return true;
}

static bool decode(struct call *call) {
    struct generating *generating = call->state;
    struct grid *grid = &generating->grid;
    int side = grid->rows + grid->cols > 0 ? grid->rows + grid->cols : DEFAULT_SIDE;
    grid->rows = grid->rows ? grid->rows : side;
    grid->cols = grid->cols ? grid->cols : side;
    if (generating->seed < 0) {
        generating->seed = (uint32_t)call->settings.entropy;
    }
    call->plan.first_answer_ns = (int64_t)grid_size(grid) * GENERATE_NS_PER_CELL;
    return true;
}

static bool run(struct call *call, const struct context *context) {
    struct generating *generating = call->state;
    struct grid *grid = &generating->grid;
    struct rng rng = {(uint64_t)generating->seed};
    grid->cells = heap_zeroed(call->heap, grid_size(grid), sizeof *grid->cells);
    call->stage = EXCHANGE_SETTLED;
    return (grid->cells &&
            call->problem->generator->generate(generating->recipe, &rng, context->heap, grid)) ||
           error_no_memory(call->error);
}

static bool encode(struct call *call, const struct context *context) {
    (void)context;
    const struct generating *generating = call->state;
    struct reply *reply = call->reply;
    buffer_append(&reply->body, span_of("{\"grid\":"));
    cells_write_grid(&generating->grid, &reply->body);
    buffer_append(&reply->body, span_of("}\n"));
    reply->content_type = FORMATS[FORMAT_JSON].content_type;
    reply->is_random = true;
    reply->seed = generating->seed;
    return !reply->body.failed || error_no_memory(call->error);
}

const struct operation RANDOM_OPERATION = {
    .name = "random",
    .suffix = "/random",
    .summary = "makes a random grid",
    .body_use = body_use,
    .state_size = sizeof(struct generating),
    .open = open_call,
    .decode = decode,
    .run = run,
    .encode = encode,
};
