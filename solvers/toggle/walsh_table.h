/* The table of a scan and the kernels that work on it. walsh.c explains the layout. */
#ifndef GRIDSOLVE_SOLVERS_TOGGLE_WALSH_TABLE_H
#define GRIDSOLVE_SOLVERS_TOGGLE_WALSH_TABLE_H

#include <stdbool.h>
#include <stdint.h>

#include "solvers/cpu.h"

enum {
    WALSH_ROW_BYTES = 64,
    WALSH_RADIX_BITS = 3,
    WALSH_RADIX = 1 << WALSH_RADIX_BITS,
    WALSH_BLOCK_BITS = 5,
    WALSH_BLOCK = 1 << WALSH_BLOCK_BITS,
    WALSH_NEGATE_BIT = 11, /* in the offset of a pattern: the 32 negated patterns come second */
};

struct walsh_table {
    int row_bits;
    char *rows;
    char *patterns; /* rows of +1 and -1: the transform of a term across the lanes */

    /* The terms, by slot. Slot WALSH_RADIX * i + j is row i of the table's j-th eighth. */
    int count;
    uint32_t *slot_ends;
    uint32_t *offsets; /* of each term's pattern */
    uint32_t *weights; /* repeated to fill the word */
    uint32_t *outers;  /* the bits of the signature above those of lane and row */
};

struct walsh_kernel {
    /* Negates the terms that have this outer bit. */
    void (*flip)(const struct walsh_table *table, int bit);

    /* Fills the rows from the terms, and transforms all but the bits within a block. */
    void (*fill)(const struct walsh_table *table);

    /* The first block from `block` on that may hold a score of `floor`, or the number of blocks.
     * The floor is not negative and fits a lane. `suspects` gets a bit for each lane that may: the
     * one numbered like the lane's last byte. */
    int (*find)(const struct walsh_table *table, int block, int floor, uint64_t *suspects);
};

/* Narrow lanes have 16 bits, the others 32. */
const struct walsh_kernel *toggle_walsh_kernel(enum cpu_level level, bool narrow);

#endif
