/* What scan_lanes.c prepares once for a code. The scan is bound by how fast it can read the
 * patterns, so they have a byte to a lane, and a term that can cost more is cut into pieces. */
#ifndef GRIDSOLVE_SOLVERS_LINEAR_DECODE_PATTERNS_H
#define GRIDSOLVE_SOLVERS_LINEAR_DECODE_PATTERNS_H

#include "solvers/linear/decode/blocks.h"
#include "solvers/linear/decode/scan.h"

struct scan_layout {
    int modulus;
    int pieces;

    int first_middle; /* digit */
    int first_outer;
    int inner; /* the choices of each range of digits */
    int middle;
    uint64_t outer;

    int lanes;           /* in a block */
    int blocks;          /* that the inner choices take */
    uint64_t first_work; /* to write the patterns */
    uint64_t work;       /* for one outer choice */
};

/* The pieces are in groups, one for each set of middle factors. */
struct patterns {
    struct scan_layout layout;
    int *group_starts;
    uint8_t *costs;         /* by block, piece, value and lane */
    uint8_t *outer_factors; /* by digit and piece */
};

/* Returns false if the code is too large for a scan. */
bool patterns_lay_out(const struct code *code, struct scan_layout *layout);

bool patterns_write(const struct code *code, const struct context *context,
                    struct patterns *patterns);

static inline uint8_t *patterns_at(const struct patterns *patterns, int block, int piece) {
    const struct scan_layout *layout = &patterns->layout;
    return patterns->costs +
           ((size_t)block * layout->pieces + piece) * layout->modulus * layout->lanes;
}

static inline uint8_t *patterns_outer_factors(const struct patterns *patterns, int digit) {
    const struct scan_layout *layout = &patterns->layout;
    return patterns->outer_factors + (size_t)(digit - layout->first_outer) * layout->pieces;
}

/* Memory that starts at a cache line, or NULL. It is freed only with its heap. */
static inline void *take_aligned(struct heap *heap, size_t bytes) {
    enum { CACHE_LINE = 64 };
    char *memory = heap_alloc(heap, bytes + CACHE_LINE, 1);
    return memory ? memory + -(uintptr_t)memory % CACHE_LINE : NULL;
}

#endif
