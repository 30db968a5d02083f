#include "tests/unit/api/read_oracle.h"

#include <stdlib.h>

enum { MOST = 64 * 1024, LONGEST_NUMBER = 64 };

struct cells {
    size_t count;
    double values[MOST];
};

static bool add_bulbs(struct cells *cells, const char *text) {
    for (; *text && strchr("Oo#", *text); text++) {
        cells->values[cells->count++] = *text != '#';
    }
    return !*text;
}

static bool add_row(struct cells *cells, const json_t *row, const struct cell_rules *rules) {
    if (json_is_string(row)) {
        return rules->bulbs && add_bulbs(cells, json_string_value(row));
    }
    for (size_t i = 0; i < json_array_size(row); i++) {
        const json_t *cell = json_array_get(row, i);
        double value = json_is_true(cell) ? 1 : json_number_value(cell);
        if (!(json_is_number(cell) || (rules->bulbs && json_is_boolean(cell))) ||
            value < rules->min || value > rules->max || value != (int)value) {
            return false;
        }
        cells->values[cells->count++] = value;
    }
    return true;
}

static bool add_grid(struct cells *cells, const json_t *grid, const struct cell_rules *rules) {
    size_t rows = json_array_size(grid);
    size_t cols = 0;
    for (size_t row = 0; row < rows; row++) {
        bool added = add_row(cells, json_array_get(grid, row), rules);
        cols = row == 0 ? cells->count : cols;
        if (!added || cells->count != (row + 1) * cols) {
            return false;
        }
    }
    return rows >= 1 && rows <= GRID_MAX_SIDE && cols >= 1 && cols <= GRID_MAX_SIDE;
}

static bool ends_with_grid(const struct cells *cells, const struct grid *grid) {
    bool equal = cells->count >= grid_size(grid);
    for (size_t i = 0; equal && i < grid_size(grid); i++) {
        equal = grid->cells[i] == cells->values[cells->count - grid_size(grid) + i];
    }
    return equal;
}

static bool has_long_number(const char *text) {
    size_t size = 0;
    for (; *text && size <= LONGEST_NUMBER; text++) {
        size = strchr("0123456789+-.eE", *text) ? size + 1 : 0;
    }
    return size > LONGEST_NUMBER;
}

static void check_json(struct span body, const struct cell_rules *rules,
                       const struct reading *reading, struct cells *cells) {
    json_error_t error;
    /* jansson overlooks a NUL after a number. */
    bool has_nul = strlen(body.data) < body.size;
    json_t *tree = json_loads(body.data, JSON_REJECT_DUPLICATES, &error);
    if (!tree || has_nul) {
        /* Its limit on depth counts one level less for a member than for the whole. */
        bool too_deep = !tree && json_error_code(&error) == json_error_stack_overflow;
        READ_REQUIRE(!reading->accepted || too_deep, body);
        json_decref(tree);
        return;
    }
    const json_t *grid = json_is_object(tree) ? json_object_get(tree, "grid") : tree;
    bool valid = add_grid(cells, grid, rules);
    if (reading->accepted) {
        READ_REQUIRE(valid && json_array_size(grid) == (size_t)reading->grid.rows, body);
        READ_REQUIRE(cells->count == grid_size(&reading->grid), body);
        READ_REQUIRE(ends_with_grid(cells, &reading->grid), body);
        json_object_del(tree, "grid");
        READ_REQUIRE(
            json_object_size(tree) ? json_equal(tree, reading->members) : !reading->members, body);
    } else {
        READ_REQUIRE(!valid || has_long_number(body.data), body);
        READ_REQUIRE(reading->error.code == ERROR_INVALID_GRID ||
                         reading->error.code == ERROR_GRID_TOO_LARGE,
                     body);
    }
    json_decref(tree);
}

static bool is_ascii(struct span text) {
    size_t size = 0;
    while (size < text.size && !(text.data[size] & 0x80)) {
        size++;
    }
    return size == text.size;
}

static void check_text(struct span body, const struct grid *grid, struct cells *cells) {
    static const char SEPARATORS[] = " \t,;\r\n\"";
    char *text = strdup(body.data);
    char *rest = NULL;
    for (char *word = strtok_r(text, SEPARATORS, &rest); word;
         word = strtok_r(NULL, SEPARATORS, &rest)) {
        char *end = NULL;
        double value = strtod(word, &end);
        if (!*end || !strcasecmp(word, "true") || !strcasecmp(word, "false")) {
            cells->values[cells->count++] = strcasecmp(word, "true") ? value : 1;
        } else {
            READ_REQUIRE((word == text && !strcmp(word, "sep=")) || add_bulbs(cells, word), body);
        }
    }
    free(text);
    bool counted = cells->count == grid_size(grid) + 2 && cells->values[0] == grid->rows &&
                   cells->values[1] == grid->cols;
    READ_REQUIRE(counted || cells->count == grid_size(grid), body);
    READ_REQUIRE(ends_with_grid(cells, grid), body);
}

bool read_oracle(struct span body, const struct cell_rules *rules) {
    static struct cells cells;
    static char copy[MOST];
    READ_REQUIRE(body.size < MOST, body);
    cells.count = 0;
    *(char *)mempcpy(copy, body.data, body.size) = '\0';
    const char *first = copy + strspn(copy, " \t\r\n");
    first += strncmp(first, "\uFEFF", 3) == 0 ? 3 : 0;
    first += strspn(first, " \t\r\n");
    struct span content = {first, body.size - (size_t)(first - copy)};

    struct reading reading = read_checked(body, rules);
    if (*first == '{' || *first == '[') {
        check_json(content, rules, &reading, &cells);
    } else if (reading.accepted && is_ascii(content)) {
        check_text(content, &reading.grid, &cells);
    }
    read_release(&reading);
    return reading.accepted;
}
