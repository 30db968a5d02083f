/* The layout of a text grid: counts and then cells on any lines, or a row to each line. */
#include "api/read/text.h"

#include "api/read/regional.h"
#include "api/read/text_cell.h"
#include "api/read/word.h"

static const char ONE_LINE[] = "The body is one line, so it must start with the row and column "
                               "counts. curl -d strips line breaks: use --data-binary.";
static const char TWO_NUMBERS[] = "A first line of two numbers is read as the counts: above a "
                                  "grid of two columns, add a line with its rows and 2.";

/* Takes a copy of the reader, at a line's first word. */
static bool holds_two_numbers(struct reader line) {
    double value = 0;
    for (int i = 0; i < 2; i++) {
        if (word_at_line_end(&line) || !word_is_number(word_take(&line), &value)) {
            return false;
        }
        word_skip_gap(&line);
    }
    return word_at_line_end(&line);
}

static bool read_count(struct reader *reader, struct word_gap gap, const char *name, int *count) {
    if (word_at_line_end(reader) || word_follows_empty_field(reader, gap)) {
        return reader_refuse(reader, ERROR_INVALID_GRID,
                             "The %s count on line %zu is missing or empty.", name,
                             reader_line(reader));
    }
    struct span word = word_take(reader);
    double value = 0;
    if (!word_is_number(word, &value)) {
        return text_cell_refuse_title(reader, word);
    }
    if (value < 1 || value > GRID_MAX_SIDE || value != (int)value) {
        return reader_refuse(reader,
                             value > GRID_MAX_SIDE ? ERROR_GRID_TOO_LARGE : ERROR_INVALID_GRID,
                             "The %s count on line %zu is %s. A grid has 1 to %d %ss.", name,
                             reader_line(reader), error_quote(word).text, GRID_MAX_SIDE, name);
    }
    *count = (int)value;
    return true;
}

static bool read_counted(struct reader *reader, struct word_gap gap) {
    struct grid *grid = &reader->grid;
    if (!read_count(reader, gap, "row", &grid->rows) ||
        !read_count(reader, word_skip_gap(reader), "column", &grid->cols)) {
        return false;
    }
    reader->counted = true;
    reader->limit = grid_size(grid);
    const char *last = NULL;
    gap = word_skip_gap(reader);
    do {
        if (!text_cell_read_line(reader, gap)) {
            return false;
        }
        last = reader->at;
    } while (word_find_line(reader, &gap));
    reader->at = last;
    return reader->count == reader->limit ||
           reader_refuse(reader, ERROR_INVALID_GRID,
                         "The counts say %d by %d, but the body ends on line %zu with %zu of the "
                         "%zu cells.",
                         grid->rows, grid->cols, reader_line(reader), reader->count, reader->limit);
}

static bool read_only_line(struct reader *reader, struct word_gap gap) {
    struct reader ahead = *reader;
    if (text_cell_is_bulbs(reader, word_take(&ahead))) {
        return reader_refuse(reader, ERROR_MALFORMED_BODY, "Line %zu has O and #, but no counts.",
                             reader_line(reader));
    }
    return read_counted(reader, gap);
}

static bool read_rows(struct reader *reader, struct word_gap gap) {
    if (!regional_check_line(reader)) {
        return false;
    }
    do {
        struct reader line = *reader;
        if (!reader_open_row(reader) || !text_cell_read_line(reader, gap)) {
            return false;
        }
        if (!reader_close_row(reader)) {
            regional_check_line(&line); /* the better explanation, where it applies */
            return false;
        }
    } while (word_find_line(reader, &gap));
    return true;
}

/* Excel reads a first line such as "sep=;" as naming the separator, so exports for it have one. */
static void skip_separator_line(struct reader *reader) {
    struct reader ahead = *reader;
    if (reader_take(&ahead, "sep=")) {
        word_skip_gap(&ahead);
        reader->at = word_at_line_end(&ahead) ? ahead.at : reader->at;
    }
}

bool text_read(struct reader *reader) {
    skip_separator_line(reader);
    struct word_gap gap;
    if (!word_find_line(reader, &gap)) {
        return error_set(reader->error, ERROR_MALFORMED_BODY,
                         "The body is empty. Send a grid as JSON, {\"grid\": [[0, 1], [1, 0]]}, "
                         "or as text with a row on each line.");
    }
    struct reader second = *reader;
    second.at += word_rest_of_line(reader).size;
    if (!word_find_line(&second, &(struct word_gap){0})) {
        return read_only_line(reader, gap) || reader_advise(reader, ONE_LINE);
    }
    if (!holds_two_numbers(*reader)) {
        return read_rows(reader, gap);
    }
    if (read_counted(reader, gap)) {
        return true;
    }
    return regional_check_line(&second) && holds_two_numbers(second) &&
           reader_advise(reader, TWO_NUMBERS);
}
