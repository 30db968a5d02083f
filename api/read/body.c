#include "api/read/body.h"

#include "api/read/encoding.h"
#include "api/read/json.h"
#include "api/read/run.h"
#include "api/read/text.h"

static bool read_json_end(struct reader *reader) {
    return reader_skip_space(reader) == READER_END ||
           json_form_refuse(reader, "the end of the body");
}

static bool read_form(struct reader *reader, json_t **members) {
    const char *text = reader->at; /* with its white space, as a tab may be an empty field */
    reader_skip_space(reader);
    if (reader_take(reader, "\uFEFF")) {
        text = reader->at;
    }
    switch (reader_skip_space(reader)) {
    case '{':
        return json_form_read_object(reader, members) && read_json_end(reader);
    case '[':
        return json_form_read_grid(reader) && read_json_end(reader);
    default:
        reader->at = text;
        return text_read(reader);
    }
}

/* A number takes two bytes with its separator, and O or # one. */
static size_t most_cells(struct span body, const struct cell_rules *rules) {
    size_t most = rules->bulbs ? body.size : (body.size + 1) / 2;
    return most < READER_MAX_CELLS ? most : READER_MAX_CELLS;
}

bool body_read_with(enum cpu_level level, struct span body, const struct cell_rules *rules,
                    struct heap *heap, struct grid *grid, json_t **members, struct error *error) {
    *members = NULL;
    struct reader reader = {
        .start = body.data,
        .at = body.data,
        .end = body.data + body.size,
        .grid.cells = heap_alloc(heap, most_cells(body, rules) + RUN_SLACK, sizeof(int16_t)),
        .rules = rules,
        .level = level,
        .error = error,
    };
    if (!reader.grid.cells) {
        return error_no_memory(error);
    }
    if (!read_form(&reader, members)) {
        encoding_explain_body(body, error);
        heap_free(heap, reader.grid.cells);
        json_decref(*members);
        *members = NULL;
        return false;
    }
    *grid = reader.grid;
    return true;
}

bool body_read(struct span body, const struct cell_rules *rules, struct heap *heap,
               struct grid *grid, json_t **members, struct error *error) {
    return body_read_with(cpu_best_level(), body, rules, heap, grid, members, error);
}
