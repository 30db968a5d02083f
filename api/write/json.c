/* jansson writes the short members, and the lists of cells are appended after them. */
#include "api/write/format.h"

static json_t *short_members(const struct report *report) {
    const struct result *result = report->result;
    enum result_status status = result_status(result);
    char reason[REASON_SIZE];
    bool infeasible = status == RESULT_INFEASIBLE;
    if (infeasible) {
        report->endpoint->explain(report->grid, result, reason);
    }
    json_t *object = json_object();
    if (json_object_set_new(object, "status", json_string(format_status_name(status))) ||
        json_object_set_new(object, "answer", json_integer(result->answer)) ||
        (!infeasible &&
         json_object_set_new(object, "lower_bound", json_integer(result->lower_bound))) ||
        json_object_set_new(object, "rows", json_integer(report->grid->rows)) ||
        json_object_set_new(object, "cols", json_integer(report->grid->cols)) ||
        (report->endpoint->has_nullity &&
         json_object_set_new(object, "nullity", json_integer(result->nullity))) ||
        (infeasible && json_object_set_new(object, "reason", json_string(reason)))) {
        json_decref(object);
        return NULL;
    }
    return object;
}

static int append_dumped(const char *data, size_t size, void *out) {
    buffer_append(out, (struct span){data, size});
    return 0;
}

static void start_member(const char *name, struct buffer *out) {
    buffer_append(out, span_of(",\""));
    buffer_append(out, span_of(name));
    buffer_append(out, span_of("\":"));
}

void format_json(const struct report *report, struct buffer *out) {
    buffer_append(out, span_of("{"));
    json_t *members = short_members(report);
    if (!members || json_dump_callback(members, append_dumped, out, JSON_COMPACT | JSON_EMBED)) {
        out->failed = true;
    }
    json_decref(members);

    const struct endpoint *endpoint = report->endpoint;
    if (result_status(report->result) == RESULT_INFEASIBLE) {
        start_member("conflict", out);
        cells_write_marked(report->grid, report->result->marks, NULL, out);
    } else if (report->with_solution) {
        start_member(endpoint->solution_member, out);
        cells_write_marked(report->grid, report->result->marks, endpoint->solution_detail, out);
    }
    if (report->with_grid) {
        start_member("grid", out);
        cells_write_grid(report->grid, out);
    }
    buffer_append(out, span_of("}\n"));
}
