#include "api/read/body.h"

#include "api/read/encoding.h"
#include "api/read/json.h"
#include "api/read/run.h"
#include "api/read/text.h"

static bool read_json_end(struct reader *reader) {
    return reader_skip_space(reader) == READER_END ||
           json_form_refuse(reader, "the end of the body");
}

static bool read_form(struct reader *reader, const struct body *body, json_t **members) {
    const char *text = reader->at; /* with its white space, as a tab may be an empty field */
    reader_skip_space(reader);
    if (reader_take(reader, "\uFEFF")) {
        text = reader->at;
    }
    switch (reader_skip_space(reader)) {
    case '{':
        return json_form_read_object(reader, body, members) && read_json_end(reader);
    case '[':
        return json_form_read_grid(reader) && read_json_end(reader);
    default:
        if (body->may_lack_grid && reader->at == reader->end) {
            return true;
        }
        reader->at = text;
        return text_read(reader);
    }
}

/* A number takes two bytes with its separator, and O or # one. */
static size_t most_cells(struct span body, const struct cell_rules *rules) {
    size_t most = rules->bulbs ? body.size : (body.size + 1) / 2;
    return most < READER_MAX_CELLS ? most : READER_MAX_CELLS;
}

bool body_read(const struct body *body, struct grid *grid, json_t **members) {
    *members = NULL;
    struct span text = body->text;
    size_t room = most_cells(text, body->cells) + RUN_SLACK;
    struct reader reader = {
        .start = body->document ? body->document : text.data,
        .at = text.data,
        .end = text.data + text.size,
        .grid.cells = heap_alloc(body->heap, room, sizeof(int16_t)),
        .rules = body->cells,
        .level = body->level,
        .error = body->error,
    };
    if (!reader.grid.cells) {
        return error_no_memory(body->error);
    }
    if (!read_form(&reader, body, members)) {
        encoding_explain_body(text, body->error);
        heap_free(body->heap, reader.grid.cells);
        json_decref(*members);
        *members = NULL;
        return false;
    }
    *grid = reader.grid.rows ? reader.grid : (struct grid){0};
    return true;
}
