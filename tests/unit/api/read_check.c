#include "tests/unit/api/read_check.h"

#include <stdio.h>
#include <stdlib.h>

const struct cell_rules READ_RULES[READ_PUZZLES] = {
    [READ_LIGHTS] = {-1, 10000, false, "-1 to 10000", false},
    [READ_TOGGLE] = {0, 1, true, "0 or 1", false},
    [READ_CCTV] = {0, 6, false, "0 to 6", false},
};

_Noreturn void read_abort(const char *claim, struct span body) {
    fprintf(stderr, "Not so: %s\nfor this body of %zu bytes:\n", claim, body.size);
    fwrite(body.data, 1, body.size < 4096 ? body.size : 4096, stderr);
    abort();
}

static struct reading read_at(enum cpu_level level, struct span body,
                              const struct cell_rules *rules) {
    char *copy = malloc(body.size ? body.size : 1);
    READ_REQUIRE(copy, body);
    memcpy(copy, body.data, body.size);
    struct reading reading = {0};
    const struct body request = {.text = {copy, body.size},
                                 .cells = rules,
                                 .level = level,
                                 .heap = &reading.heap,
                                 .error = &reading.error};
    reading.accepted = body_read(&request, &reading.grid, &reading.members);
    free(copy);
    return reading;
}

static bool same(const struct reading *a, const struct reading *b) {
    if (!a->accepted || !b->accepted) {
        return a->accepted == b->accepted && a->error.code == b->error.code &&
               strcmp(a->error.detail, b->error.detail) == 0;
    }
    return a->grid.rows == b->grid.rows && a->grid.cols == b->grid.cols &&
           memcmp(a->grid.cells, b->grid.cells, grid_size(&a->grid) * sizeof(int16_t)) == 0;
}

static bool is_valid(const struct grid *grid, const struct cell_rules *rules) {
    bool valid = grid->rows >= 1 && grid->rows <= GRID_MAX_SIDE && grid->cols >= 1 &&
                 grid->cols <= GRID_MAX_SIDE;
    for (size_t i = 0; valid && i < grid_size(grid); i++) {
        valid = grid->cells[i] >= rules->min && grid->cells[i] <= rules->max;
    }
    return valid;
}

static bool is_whole(const struct error *error) {
    char json[ERROR_JSON_SIZE];
    size_t size = strlen(error->detail);
    unsigned status = error_status(error->code);
    return (status == 400 || status == 413) && size > 0 && size < ERROR_DETAIL_SIZE - 1 &&
           error->detail[size - 1] == '.' && error_to_json(error, json) > 0;
}

struct reading read_checked(struct span body, const struct cell_rules *rules) {
    struct reading portable = read_at(CPU_PORTABLE, body, rules);
    for (enum cpu_level level = CPU_AVX2; level <= cpu_best_level(); level++) {
        struct reading vector = read_at(level, body, rules);
        READ_REQUIRE(same(&portable, &vector), body);
        read_release(&vector);
    }
    if (portable.accepted) {
        READ_REQUIRE(is_valid(&portable.grid, rules), body);
    } else {
        READ_REQUIRE(is_whole(&portable.error) && !portable.members, body);
    }
    READ_REQUIRE(portable.heap.peak <= 2 * body.size + 256, body);
    return portable;
}

void read_release(struct reading *reading) {
    json_decref(reading->members);
    heap_release(&reading->heap);
}
