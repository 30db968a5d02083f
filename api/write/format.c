#include "api/write/format.h"

static void format_answer(const struct report *report, struct buffer *out) {
    buffer_printf(out, "%d\n", report->result->answer);
}

const struct format FORMATS[] = {
    {"json", "application/json", format_json, 0, 15},
    {"answer", "text/plain; charset=utf-8", format_answer, 0, 0},
    {"text", "text/plain; charset=utf-8", format_text, 0, 50},
    {"png", "image/png", format_png, 40000000, 200},
    {NULL, NULL, NULL, 0, 0},
};

const char *format_status_name(enum result_status status) {
    static const char *const NAMES[RESULT_STATUS_COUNT] = {
        [RESULT_OPTIMAL] = "optimal",
        [RESULT_FEASIBLE] = "feasible",
        [RESULT_INFEASIBLE] = "infeasible",
    };
    return NAMES[status];
}

const uint8_t *format_shades(const struct report *report) {
    const struct picture_style *style = report->endpoint->picture;
    uint8_t *shades = heap_zeroed(report->scratch, grid_size(report->grid), 1);
    if (shades && style->shade) {
        style->shade(report->grid, report->result, shades);
    }
    return shades;
}
