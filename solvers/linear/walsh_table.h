/* The table of a scan and the kernels that work on it. walsh_table.c explains the layout. */
#ifndef GRIDSOLVE_SOLVERS_LINEAR_WALSH_TABLE_H
#define GRIDSOLVE_SOLVERS_LINEAR_WALSH_TABLE_H

#include "solvers/linear/walsh.h"

enum {
    WALSH_ROW_BYTES = 64,
    WALSH_MAX_LANE_BITS = 6,
    WALSH_RADIX_BITS = 3,
    WALSH_RADIX = 1 << WALSH_RADIX_BITS,
    WALSH_BLOCK_BITS = 5,
    WALSH_BLOCK = 1 << WALSH_BLOCK_BITS,
    WALSH_MIN_RANK = WALSH_MAX_LANE_BITS - 1 + WALSH_RADIX_BITS + WALSH_BLOCK_BITS,
    WALSH_NEGATE_BIT = 6, /* in the offset of a pattern: each is followed by its complement */
};

#define UNROLL _Pragma("GCC unroll 8")
#define PLUS(a, b) ((a) + (b))
#define MINUS(a, b) ((a) - (b))

/* The transform of up to eight values or vectors, in registers. */
#define BUTTERFLIES(v, count, plus, minus)                                                         \
    UNROLL for (int gap = 1; gap < (count); gap *= 2) {                                            \
        UNROLL for (int i = 0; i < (count); i++) {                                                 \
            if (!(i & gap)) {                                                                      \
                __typeof__((v)[0]) difference = minus((v)[i], (v)[i + gap]);                       \
                (v)[i] = plus((v)[i], (v)[i + gap]);                                               \
                (v)[i + gap] = difference;                                                         \
            }                                                                                      \
        }                                                                                          \
    }

/* The terms of one row. Each counts as its weight, less its double in the lanes of its pattern.
 * Sums and doubles are repeated to fill their word. */
struct walsh_slot {
    uint32_t end;
    uint32_t sum;
};

struct walsh_table {
    char *memory;   /* holds all the arrays; owned by the heap */
    int norm;       /* the sum of the weights' absolute values */
    int lane_bytes; /* 1, 2 or 4 */
    int lane_bits;
    int row_bits;
    char *rows;
    char *patterns; /* rows with all bits set in the lanes where a term counts against */

    /* The terms, by slot. Slots follow the rows, but take WALSH_RADIX blocks abreast. */
    int count;
    struct walsh_slot *slots;
    uint32_t *offsets; /* of each term's pattern */
    uint32_t *doubles;
    uint32_t *outers; /* the bits of the signature above those of lane and row */
};

/* The rank is at least WALSH_MIN_RANK. False if the heap runs out. */
bool walsh_table(const struct terms *terms, struct heap *heap, struct walsh_table *table);

/* The row bits of a table for this many terms, out of the bits that the lanes leave. */
int walsh_row_bits(int count, int free_bits);

struct walsh_kernel {
    /* Negates the terms that have this outer bit. */
    void (*flip)(const struct walsh_table *table, int bit);

    /* Fills the rows from the terms, and transforms all but the bits within a block. */
    void (*fill)(const struct walsh_table *table);

    /* The lanes of a block that may hold a score of `threshold`, each as the bit numbered like its
     * last byte. The threshold lies between 0 and the norm. */
    uint64_t (*screen)(const struct walsh_table *table, int block, int threshold);
};

const struct walsh_kernel *walsh_kernel(enum cpu_level level, int lane_bytes);

#endif
