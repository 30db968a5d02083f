#include "api/problem.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>

static const struct {
    unsigned status;
    const char *name;
    const char *title;
} KINDS[] = {
    [PROBLEM_NONE] = {200, NULL, NULL},
    [PROBLEM_MALFORMED_REQUEST] = {400, "malformed_request", "The HTTP headers are malformed"},
    [PROBLEM_MALFORMED_BODY] = {400, "malformed_body", "The body cannot be read"},
    [PROBLEM_INVALID_GRID] = {400, "invalid_grid", "The grid is invalid"},
    [PROBLEM_INVALID_OPTION] = {400, "invalid_option", "An option is invalid"},
    [PROBLEM_NOT_FOUND] = {404, "not_found", "No such route"},
    [PROBLEM_METHOD_NOT_ALLOWED] = {405, "method_not_allowed", "The method is not allowed"},
    [PROBLEM_GRID_TOO_LARGE] = {413, "grid_too_large", "The grid is too large"},
    [PROBLEM_BODY_TOO_LARGE] = {413, "body_too_large", "The body is too large"},
    [PROBLEM_OVERLOADED] = {503, "overloaded", "The service has no room"},
};

bool problem_set(struct problem *problem, enum problem_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->detail, sizeof problem->detail, format, arguments);
    va_end(arguments);
    problem->code = code;
    return false;
}

bool problem_no_memory(struct problem *problem) {
    return problem_set(problem, PROBLEM_OVERLOADED,
                       "There is no memory for this request at the moment. Try again shortly.");
}

static bool is_utf8(struct span text) {
    json_t *string = json_stringn(text.data, text.size);
    bool valid = string != NULL;
    json_decref(string);
    return valid;
}

struct quoted problem_quote(struct span text) {
    struct span shown = text;
    if (shown.size > PROBLEM_QUOTED_BYTES) {
        shown.size = PROBLEM_QUOTED_BYTES;
        for (int back = 0; back < 3 && (text.data[shown.size] & 0xC0) == 0x80; back++) {
            shown.size--;
        }
    }
    bool utf8 = is_utf8(shown);
    struct quoted quoted = {"'"};
    char *out = quoted.text + 1;
    for (size_t i = 0; i < shown.size; i++) {
        unsigned char byte = shown.data[i];
        if (byte < ' ' || byte == 0x7F || (byte > 0x7F && !utf8)) {
            out += sprintf(out, "\\x%02X", byte);
        } else {
            *out++ = (char)byte;
        }
    }
    sprintf(out, "%s'", shown.size < text.size ? "..." : "");
    return quoted;
}

unsigned problem_status(enum problem_code code) {
    return KINDS[code].status;
}

const char *problem_name(enum problem_code code) {
    return KINDS[code].name;
}

size_t problem_to_json(const struct problem *problem, char json[PROBLEM_JSON_SIZE]) {
    const char *name = problem_name(problem->code);
    json_t *document =
        json_pack("{s:s+,s:s,s:i,s:s,s:s}", "type", "urn:gridsolve:problem:", name, "title",
                  KINDS[problem->code].title, "status", (int)problem_status(problem->code),
                  "detail", problem->detail, "code", name);
    size_t size = document ? json_dumpb(document, json, PROBLEM_JSON_SIZE, JSON_COMPACT) : 0;
    json_decref(document);
    if (size == 0 || size >= PROBLEM_JSON_SIZE) {
        return 0;
    }
    json[size] = '\n';
    return size + 1;
}
