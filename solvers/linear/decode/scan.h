/* The inside of decode_scan. The choices are numbered with a digit for each generator, the first
 * lowest, and are scored a slice at a time. */
#ifndef GRIDSOLVE_SOLVERS_LINEAR_DECODE_SCAN_H
#define GRIDSOLVE_SOLVERS_LINEAR_DECODE_SCAN_H

#include "solvers/linear/decode/exact.h"

enum { SCAN_MAX_RANK = 64, SCAN_SLICE_WORK = 3000000 };

struct scan_find {
    int64_t cost; /* to beat */
    uint8_t choice[SCAN_MAX_RANK];
};

struct scanner {
    const struct code *code;
    uint64_t slices;
    const void *tables;

    /* Puts the slice's first cheapest choice in `find`, if that is cheaper than what is there. */
    bool (*scan_slice)(const struct scanner *scanner, uint64_t slice, const struct context *context,
                       struct scan_find *find);
};

/* Modulo 2. */
uint64_t scan_walsh_work(const struct code *code);
void scan_walsh_start(const struct code *code, struct scanner *scanner);

/* Modulo any number. */
uint64_t scan_lanes_work(const struct code *code);
bool scan_lanes_start(const struct code *code, const struct context *context,
                      struct scanner *scanner);

#endif
