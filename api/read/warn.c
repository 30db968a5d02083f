#include "api/read/warn.h"

#include <stdio.h>

static const char *const CODES[] = {
    [WARN_TITLE_SKIPPED] = "title_skipped",
    [WARN_LABELS_SKIPPED] = "labels_skipped",
    [WARN_LABELS_UNUSED] = "labels_unused",
    [WARN_MAYBE_LABELS_TOP] = "maybe_labels_top",
    [WARN_MAYBE_LABELS_LEFT] = "maybe_labels_left",
    [WARN_MAYBE_LABELS_BOTH] = "maybe_labels_both",
    [WARN_MAYBE_ROWS] = "maybe_rows",
    [WARN_MAYBE_COUNTS] = "maybe_counts",
    [WARN_MAYBE_SWAPPED] = "maybe_swapped",
    [WARN_MAYBE_SQUARE] = "maybe_square",
    [WARN_MAYBE_DIGITS] = "maybe_digits",
    [WARN_MAYBE_WALLS] = "maybe_walls",
    [WARN_ONE_ROW] = "one_row",
    [WARN_BLANK_LINE] = "blank_line",
    [WARN_EMPTY_ROW] = "empty_row",
    [WARN_EMPTY_COLUMN] = "empty_column",
};

void warn_that(const struct reader *reader, enum warn kind, const char *format, ...) {
    struct warning warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.detail, sizeof warning.detail, format, arguments);
    va_end(arguments);
    struct warnings *warnings = reader->options->warnings;
    if (!reader->layer) {
        warnings_add(warnings, CODES[kind], "%s", warning.detail);
    } else if (kind <= WARN_LABELS_SKIPPED) {
        warnings_add(warnings, CODES[kind], "In the layer %s: %s", reader->layer, warning.detail);
    }
}

/* Walls come in runs, as cameras seldom do. A row at a time, so that the loops are vectorised and
 * yet most grids are done with at once. */
static bool is_occupancy_grid(const struct grid *grid) {
    int16_t touching = 0;
    int16_t all = 1;
    for (int row = 0; row < grid->rows; row++) {
        const int16_t *cells = grid->cells + row * grid->cols;
        int16_t any = 0;
        for (int col = 0; col < grid->cols; col++) {
            any |= cells[col];
            all &= cells[col];
        }
        if (any & ~1) {
            return false;
        }
        for (int col = 0; any && !touching && col < grid->cols; col++) {
            touching = cells[col] && ((col && cells[col - 1]) || (row && cells[col - grid->cols]));
        }
    }
    return touching && !all;
}

void warn_of_walls(const struct reader *reader) {
    if (reader->rules->pixels == PIXELS_PLAN && reader->legend->count == 0 &&
        is_occupancy_grid(&reader->grid)) {
        warn_that(reader, WARN_MAYBE_WALLS,
                  "The grid has only 0 and 1, and so no walls: a wall is %d. If 1 means a wall, "
                  "give legend=1:%d. If not, set legend to 1:1.",
                  reader->rules->wall, reader->rules->wall);
    }
}
