/* Errors, as RFC 9457 problem details. Setting one needs no memory. */
#ifndef GRIDSOLVE_API_PROBLEM_H
#define GRIDSOLVE_API_PROBLEM_H

#include "api/span.h"

enum problem_code {
    PROBLEM_NONE,
    PROBLEM_MALFORMED_REQUEST,
    PROBLEM_MALFORMED_BODY,
    PROBLEM_INVALID_GRID,
    PROBLEM_INVALID_OPTION,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD_NOT_ALLOWED,
    PROBLEM_GRID_TOO_LARGE,
    PROBLEM_BODY_TOO_LARGE,
    PROBLEM_OVERLOADED,
};

enum { PROBLEM_DETAIL_SIZE = 512, PROBLEM_JSON_SIZE = 1536, PROBLEM_QUOTED_BYTES = 40 };

struct problem {
    enum problem_code code;
    char detail[PROBLEM_DETAIL_SIZE];
};

/* The detail names the cause, the place and what is accepted. A client's text goes into it only
 * through problem_quote. Returns false, for `return problem_set(...)`. */
__attribute__((format(printf, 3, 4))) bool
problem_set(struct problem *problem, enum problem_code code, const char *format, ...);

/* For a failed allocation. Returns false. */
bool problem_no_memory(struct problem *problem);

struct quoted {
    char text[4 * PROBLEM_QUOTED_BYTES + sizeof "'...'"];
};

/* The start of a client's text between single quotes, as valid UTF-8: control characters, and
 * all other bytes past ASCII if the text is not UTF-8, are spelled \xNN. */
struct quoted problem_quote(struct span text);

unsigned problem_status(enum problem_code code);
const char *problem_name(enum problem_code code);

/* Writes the JSON document and returns its size, or 0 if jansson has no memory. */
size_t problem_to_json(const struct problem *problem, char json[PROBLEM_JSON_SIZE]);

#endif
