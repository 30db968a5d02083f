#include "api/exchange.h"

/* A heap for one step, so that nothing the step leaves behind is held while the request waits. */
static struct heap scratch_heap(const struct exchange *exchange) {
    return (struct heap){.total = exchange->heap.total, .ceiling = exchange->heap.ceiling};
}

static const char *format_name(int index) {
    return FORMATS[index].name;
}

static bool read_solve_options(struct exchange *exchange, json_t *members, int time_cap_ms) {
    enum { TIME_LIMIT, SOLUTION, FORMAT, ECHO_GRID };
    const struct option_rule rules[] = {
        [TIME_LIMIT] = {"time_limit_ms", OPTION_INTEGER, 1, time_cap_ms, time_cap_ms, NULL},
        [SOLUTION] = {.name = "solution", .kind = OPTION_BOOLEAN, .fallback = true},
        [FORMAT] = {.name = "format", .kind = OPTION_CHOICE, .choice = format_name},
        [ECHO_GRID] = {.name = "echo", .kind = OPTION_BOOLEAN},
        {0},
    };
    double values[OPTIONS_MOST];
    if (!options_read(rules, &exchange->query, members, values, &exchange->error)) {
        return false;
    }
    exchange->time_limit_ms = (int)values[TIME_LIMIT];
    exchange->with_solution = values[SOLUTION] != 0;
    exchange->format = &FORMATS[(int)values[FORMAT]];
    exchange->with_grid = values[ECHO_GRID] != 0;
    return true;
}

bool exchange_decode(struct exchange *exchange, int time_cap_ms) {
    json_t *members = NULL;
    bool read = body_read(buffer_span(&exchange->body), &exchange->endpoint->cells, &exchange->heap,
                          &exchange->grid, &members, &exchange->error) &&
                read_solve_options(exchange, members, time_cap_ms);
    json_decref(members);
    buffer_clear(&exchange->body);
    return read;
}

int64_t exchange_reserve_ns(const struct exchange *exchange) {
    /* For a solver to finish its solution after it is stopped, and for the echo. */
    int per_cell = 25 + (exchange->with_grid ? 15 : 0) + exchange->format->reserved_ns_per_cell;
    return exchange->format->reserved_ns + (int64_t)grid_size(&exchange->grid) * per_cell;
}

static int gap(const struct result *result) {
    return result->answer - result->lower_bound;
}

static void keep_if_better(struct exchange *exchange, const struct result *found) {
    uint8_t *marks = exchange->result.marks;
    if (marks && gap(found) > gap(&exchange->result)) {
        return;
    }
    size_t size = grid_size(&exchange->grid);
    marks = marks ? marks : heap_alloc(&exchange->heap, size, 1);
    if (marks) {
        exchange->result = *found;
        exchange->result.marks = memcpy(marks, found->marks, size);
    }
}

bool exchange_solve(struct exchange *exchange, struct budget *budget) {
    struct heap scratch = scratch_heap(exchange);
    struct result found = {0};
    if (exchange->endpoint->solve(&exchange->grid, budget, &scratch, &found)) {
        keep_if_better(exchange, &found);
    }
    heap_release(&scratch);
    return exchange->result.marks || error_no_memory(&exchange->error);
}

/* Frees all but the reply, which a slow client may keep waiting. */
static bool finish(struct exchange *exchange, struct heap *scratch) {
    heap_release(scratch);
    heap_free(&exchange->heap, exchange->grid.cells);
    heap_free(&exchange->heap, exchange->result.marks);
    exchange->grid.cells = NULL;
    exchange->result.marks = NULL;
    exchange->content_type = exchange->format->content_type;
    return !exchange->reply.failed || error_no_memory(&exchange->error);
}

bool exchange_encode(struct exchange *exchange) {
    struct heap scratch = scratch_heap(exchange);
    const struct report report = {
        .endpoint = exchange->endpoint,
        .grid = &exchange->grid,
        .result = &exchange->result,
        .with_solution = exchange->with_solution,
        .with_grid = exchange->with_grid,
        .scratch = &scratch,
    };
    exchange->format->write(&report, &exchange->reply);
    return finish(exchange, &scratch);
}

enum { ROWS, COLS, SEED, GENERATOR_PARAMETERS };

static bool read_generator_options(struct exchange *exchange, uint64_t default_seed,
                                   double values[OPTIONS_MOST]) {
    enum { DEFAULT_SIDE = 10 };
    struct option_rule rules[OPTIONS_MOST + 1] = {
        [ROWS] = {"rows", OPTION_INTEGER, 1, GRID_MAX_SIDE, 0, NULL},
        [COLS] = {"cols", OPTION_INTEGER, 1, GRID_MAX_SIDE, 0, NULL},
        /* Up to the last integer that JavaScript holds exactly. */
        [SEED] = {"seed", OPTION_INTEGER, 0, 0x1p53 - 1, (uint32_t)default_seed, NULL},
    };
    for (int i = 0; exchange->endpoint->generator_rules[i].name; i++) {
        rules[GENERATOR_PARAMETERS + i] = exchange->endpoint->generator_rules[i];
    }
    if (!options_read(rules, &exchange->query, NULL, values, &exchange->error)) {
        return false;
    }
    int rows = (int)values[ROWS];
    int cols = (int)values[COLS];
    int side = rows + cols > 0 ? rows + cols : DEFAULT_SIDE;
    exchange->grid.rows = rows ? rows : side;
    exchange->grid.cols = cols ? cols : side;
    exchange->seed = (uint64_t)values[SEED];
    return true;
}

bool exchange_generate(struct exchange *exchange, uint64_t default_seed) {
    double values[OPTIONS_MOST];
    if (!read_generator_options(exchange, default_seed, values)) {
        return false;
    }
    struct grid *grid = &exchange->grid;
    struct heap scratch = scratch_heap(exchange);
    struct rng rng = {exchange->seed};
    grid->cells = heap_zeroed(&exchange->heap, grid_size(grid), sizeof *grid->cells);
    exchange->reply.failed =
        !grid->cells ||
        !exchange->endpoint->generate(values + GENERATOR_PARAMETERS, &rng, &scratch, grid);
    buffer_append(&exchange->reply, span_of("{\"grid\":"));
    cells_write_grid(grid, &exchange->reply);
    buffer_append(&exchange->reply, span_of("}\n"));
    exchange->format = &FORMATS[0];
    return finish(exchange, &scratch);
}
