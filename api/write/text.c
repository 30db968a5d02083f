/* The solved grid for a terminal. The verdict comes last, where a long picture leaves it in view.
 */
#include "api/write/format.h"

/* A space between cells makes them about square. */
static void write_row(const struct report *report, const uint8_t *shades, int row,
                      struct buffer *out) {
    const struct grid *grid = report->grid;
    const struct picture_style *style = report->endpoint->picture;
    bool infeasible = result_status(report->result) == RESULT_INFEASIBLE;
    char *end = buffer_reserve(out, (size_t)grid->cols * (LOOK_GLYPH_BYTES + 1));
    if (!end) {
        return;
    }
    for (int i = row * grid->cols; i < (row + 1) * grid->cols; i++) {
        struct look look =
            style->look(grid->cells[i], report->result->marks[i], shades[i], infeasible);
        for (const char *byte = look.glyph; *byte; byte++) {
            *end++ = *byte;
        }
        *end++ = ' ';
    }
    end[-1] = '\n';
    out->size = end - out->data;
}

static void write_verdict(const struct report *report, struct buffer *out) {
    const struct endpoint *endpoint = report->endpoint;
    const struct result *result = report->result;
    if (result_status(result) == RESULT_INFEASIBLE) {
        char reason[REASON_SIZE];
        endpoint->explain(report->grid, result, reason);
        buffer_printf(out, "\n%s\n\nNo solution. %s\n", endpoint->picture->conflict_legend, reason);
        return;
    }
    buffer_printf(out, "\n%s\n\n%d %s", endpoint->picture->legend, result->answer,
                  result->answer == 1 ? endpoint->unit : endpoint->units);
    if (result_status(result) == RESULT_OPTIMAL) {
        buffer_printf(out, ", proven to be the fewest.\n");
    } else {
        buffer_printf(out, ", not proven: the fewest is at least %d.\n", result->lower_bound);
    }
}

void format_text(const struct report *report, struct buffer *out) {
    const uint8_t *shades = format_shades(report);
    if (!shades) {
        out->failed = true;
        return;
    }
    for (int row = 0; row < report->grid->rows; row++) {
        write_row(report, shades, row, out);
    }
    write_verdict(report, out);
}
