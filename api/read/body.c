#include "api/read/body.h"

#include <ctype.h>

struct reader {
    const char *start;
    const char *at;
    const char *end;
    const struct cell_rules *rules;
    struct grid *grid;
    size_t count;
    struct problem *problem;
};

static char peek(struct reader *reader, const char *skipped) {
    while (reader->at < reader->end && *reader->at && strchr(skipped, *reader->at)) {
        reader->at++;
    }
    return reader->at < reader->end ? *reader->at : '\0';
}

static bool take(struct reader *reader, const char *word) {
    peek(reader, " \t\r\n");
    size_t size = strlen(word);
    bool found = (size_t)(reader->end - reader->at) >= size && !memcmp(reader->at, word, size);
    reader->at += found ? size : 0;
    return found;
}

static bool unexpected(struct reader *reader, const char *expected) {
    return problem_set(reader->problem, PROBLEM_MALFORMED_BODY, "Expected %s at byte %td.",
                       expected, reader->at - reader->start);
}

static bool read_number(struct reader *reader, int *value) {
    int sign = take(reader, "-") ? -1 : 1;
    const char *first = reader->at;
    for (*value = 0; reader->at < reader->end && isdigit((unsigned char)*reader->at);
         reader->at++) {
        *value = *value > INT16_MAX ? *value : *value * 10 + *reader->at - '0';
    }
    *value *= sign;
    return reader->at > first || unexpected(reader, "a number");
}

static bool read_cell(struct reader *reader) {
    int value = 0;
    if (!read_number(reader, &value)) {
        return false;
    }
    if (value < reader->rules->min || value > reader->rules->max) {
        return problem_set(reader->problem, PROBLEM_INVALID_GRID,
                           "The cell before byte %td is out of range. A cell is %s.",
                           reader->at - reader->start, reader->rules->meaning);
    }
    reader->grid->cells[reader->count++] = (int16_t)value;
    return true;
}

static bool end_row(struct reader *reader) {
    struct grid *grid = reader->grid;
    if (grid->rows++ == 0) {
        grid->cols = (int)reader->count;
    }
    return reader->count == grid_size(grid) ||
           problem_set(reader->problem, PROBLEM_INVALID_GRID, "Row %d does not have %d cells.",
                       grid->rows - 1, grid->cols);
}

static bool read_list(struct reader *reader, bool (*read_item)(struct reader *)) {
    if (!take(reader, "[")) {
        return unexpected(reader, "'['");
    }
    do {
        if (!read_item(reader)) {
            return false;
        }
    } while (take(reader, ","));
    return take(reader, "]") || unexpected(reader, "',' or ']'");
}

static bool read_row(struct reader *reader) {
    return read_list(reader, read_cell) && end_row(reader);
}

static bool read_object(struct reader *reader, json_t **members) {
    const char *key = memmem(reader->at, reader->end - reader->at, "\"grid\"", 6);
    if (!key) {
        return problem_set(reader->problem, PROBLEM_INVALID_GRID, "\"grid\" is missing.");
    }
    const char *open = reader->at;
    reader->at = key + 6;
    if (!(take(reader, ":") || unexpected(reader, "':'")) || !read_list(reader, read_row)) {
        return false;
    }
    char rest[65536];
    if ((key - open) + (reader->end - reader->at) + 9 > (ptrdiff_t)sizeof rest) {
        return problem_set(reader->problem, PROBLEM_BODY_TOO_LARGE,
                           "There is over 64 KiB of JSON outside the grid.");
    }
    char *out = mempcpy(mempcpy(rest, open, key - open), "\"grid\":[]", 9);
    out = mempcpy(out, reader->at, reader->end - reader->at);
    json_error_t error;
    *members = json_loadb(rest, out - rest, JSON_REJECT_DUPLICATES, &error);
    json_object_del(*members, "grid");
    return *members || problem_set(reader->problem, PROBLEM_MALFORMED_BODY, "Not JSON: %s.",
                                   problem_quote(span_of(error.text)).text);
}

static bool read_text(struct reader *reader) {
    struct grid *grid = reader->grid;
    if (!read_number(reader, &grid->rows) || !read_number(reader, &grid->cols)) {
        return false;
    }
    while (peek(reader, " \t\r\n,;")) {
        char letter = *reader->at;
        if (reader->rules->bulbs && (letter == 'O' || letter == '#')) {
            grid->cells[reader->count++] = letter == 'O';
            reader->at++;
        } else if (!read_cell(reader)) {
            return false;
        }
    }
    return (grid->rows > 0 && grid->cols > 0 && reader->count == grid_size(grid)) ||
           problem_set(reader->problem, PROBLEM_INVALID_GRID, "The counts do not match the cells.");
}

static bool read_form(struct reader *reader, json_t **members) {
    switch (peek(reader, " \t\r\n")) {
    case '{':
        return read_object(reader, members);
    case '[':
        return read_list(reader, read_row) &&
               (!peek(reader, " \t\r\n") || unexpected(reader, "the end"));
    default:
        return read_text(reader);
    }
}

bool body_read(struct span body, const struct cell_rules *rules, struct heap *heap,
               struct grid *grid, json_t **members, struct problem *problem) {
    *members = NULL;
    *grid = (struct grid){.cells = heap_alloc(heap, body.size, sizeof *grid->cells)};
    if (!grid->cells) {
        return problem_no_memory(problem);
    }
    struct reader reader = {body.data, body.data, body.data + body.size, rules, grid, 0, problem};
    take(&reader, "\xEF\xBB\xBF");
    if (!read_form(&reader, members)) {
        return false;
    }
    if (grid->rows > GRID_MAX_SIDE || grid->cols > GRID_MAX_SIDE) {
        json_decref(*members);
        *members = NULL;
        return problem_set(problem, PROBLEM_GRID_TOO_LARGE, "A side is over %d.", GRID_MAX_SIDE);
    }
    return true;
}
