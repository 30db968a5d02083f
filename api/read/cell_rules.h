#ifndef GRIDSOLVE_API_READ_CELL_RULES_H
#define GRIDSOLVE_API_READ_CELL_RULES_H

#include <stdbool.h>

/* What a grid or a layer takes as a cell. */
struct cell_rules {
    int min;
    int max;
    bool bulbs;          /* also true and false, and rows written with O (on) and # (off) */
    const char *meaning; /* completes "A cell is ..." */
    bool takes_null;     /* in JSON, for -1 */
};

#endif
