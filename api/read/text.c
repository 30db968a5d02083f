/* The layout of a text grid: counts and then cells on any lines, or a row to each line. */
#include "api/read/text.h"

#include "api/read/regional.h"
#include "api/read/text_cell.h"
#include "api/read/word.h"

static const char ONE_LINE[] = "The body is one line, so it must start with the row and column "
                               "counts. curl -d strips line breaks: use --data-binary.";
static const char TWO_NUMBERS[] = "A first line of two numbers is read as the counts: above a "
                                  "grid of two columns, add a line with its rows and 2.";

/* Every function here that takes the reader by value only looks ahead. */

static bool holds_two_numbers(struct reader line) {
    double value = 0;
    for (int i = 0; i < 2; i++) {
        word_skip_gap(&line);
        if (word_at_line_end(&line) || !word_is_number(word_take(&line), &value)) {
            return false;
        }
    }
    word_skip_gap(&line);
    return word_at_line_end(&line);
}

static bool is_last_line(struct reader line) {
    line.at += word_rest_of_line(&line).size;
    return !word_find_line(&line);
}

static bool starts_with_bulbs(struct reader line) {
    word_skip_gap(&line);
    return text_cell_is_bulbs(&line, word_take(&line));
}

static bool read_count(struct reader *reader, const char *name, int *count) {
    bool first = count == &reader->grid.rows;
    struct word_gap gap = word_skip_gap(reader);
    if (word_at_line_end(reader) || (first ? gap.marks > 0 : word_gap_has_empty_field(gap))) {
        return problem_set(reader->problem, PROBLEM_INVALID_GRID,
                           "The %s count on line %zu is missing or empty.", name,
                           reader_line(reader));
    }
    struct span word = word_take(reader);
    double value = 0;
    if (!word_is_number(word, &value)) {
        return text_cell_refuse_title(reader, word);
    }
    if (value < 1 || value > GRID_MAX_SIDE || value != (int)value) {
        return problem_set(reader->problem,
                           value > GRID_MAX_SIDE ? PROBLEM_GRID_TOO_LARGE : PROBLEM_INVALID_GRID,
                           "The %s count on line %zu is %s. A grid has 1 to %d %ss.", name,
                           reader_line(reader), problem_quote(word).text, GRID_MAX_SIDE, name);
    }
    *count = (int)value;
    return true;
}

static bool read_counts(struct reader *reader) {
    struct grid *grid = &reader->grid;
    if (!read_count(reader, "row", &grid->rows) || !read_count(reader, "column", &grid->cols)) {
        return false;
    }
    reader->counted = true;
    reader->limit = grid_size(grid);
    return true;
}

static bool read_counted_cells(struct reader *reader) {
    const char *last = NULL;
    do {
        if (!text_cell_read_line(reader, last != NULL)) {
            return false;
        }
        last = reader->at;
    } while (word_find_line(reader));
    reader->at = last;
    return reader->count == reader->limit ||
           problem_set(reader->problem, PROBLEM_INVALID_GRID,
                       "The counts %d and %d call for %zu cells, but the body ends on line %zu "
                       "after %zu.",
                       reader->grid.rows, reader->grid.cols, reader->limit, reader_line(reader),
                       reader->count);
}

static bool read_rows(struct reader *reader) {
    if (!regional_check_line(reader)) {
        return false;
    }
    do {
        struct reader line = *reader;
        if (!reader_open_row(reader) || !text_cell_read_line(reader, true)) {
            return false;
        }
        if (!reader_close_row(reader)) {
            regional_check_line(&line); /* the better explanation, where it applies */
            return false;
        }
    } while (word_find_line(reader));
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
    if (!word_find_line(reader)) {
        return problem_set(reader->problem, PROBLEM_MALFORMED_BODY,
                           "The body is empty. Send a grid as JSON, {\"grid\": [[0, 1], [1, 0]]}, "
                           "or as text with a row on each line.");
    }
    bool one_line = is_last_line(*reader);
    if (!one_line && !holds_two_numbers(*reader)) {
        return read_rows(reader);
    }
    if (one_line && starts_with_bulbs(*reader)) {
        problem_set(reader->problem, PROBLEM_MALFORMED_BODY, "Line %zu has O and #, but no counts.",
                    reader_line(reader));
        return reader_advise(reader, ONE_LINE);
    }
    struct reader first = *reader;
    if (read_counts(reader) && read_counted_cells(reader)) {
        return true;
    }
    if (one_line) {
        return reader_advise(reader, ONE_LINE);
    }
    first.at += word_rest_of_line(&first).size;
    word_find_line(&first);
    return regional_check_line(&first) && holds_two_numbers(first) &&
           reader_advise(reader, TWO_NUMBERS);
}
