/* How the entries of a list are written in JSON, in requests and replies alike. */
#ifndef GRIDSOLVE_API_LIST_FORM_H
#define GRIDSOLVE_API_LIST_FORM_H

#include <stdbool.h>

enum list_value {
    LIST_NUMBER,
    LIST_TIMES,   /* a number that a request may leave out, for 1 */
    LIST_ONCE,    /* the same, and replies leave it out */
    LIST_LETTERS, /* a set of bits, as a string of the letters that stand for them */
};

struct list_form {
    const char *name;
    const char *entry; /* for messages: "[row, col, brightness]" */
    enum list_value value;
    const char *letters; /* from bit 0 up; at most four */
    bool of_moves;       /* an entry starts with a move's index, not with a row and a column */
    bool distinct;       /* no cell may be listed twice */
};

/* [row, col] */
extern const struct list_form LIST_OF_CELLS;

#endif
