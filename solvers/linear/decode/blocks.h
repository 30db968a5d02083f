/* The vector kernels of scan_lanes.c. */
#ifndef GRIDSOLVE_SOLVERS_LINEAR_DECODE_BLOCKS_H
#define GRIDSOLVE_SOLVERS_LINEAR_DECODE_BLOCKS_H

#include <stdint.h>

#include "solvers/core/cpu.h"

enum { BLOCK_LANES = 64 };

struct block {
    _Alignas(16) uint16_t lanes[BLOCK_LANES];
};

struct block_kernels {
    /* Each sum is of `count` blocks, and has its own picks, which lie `pitch` apart. */
    void (*add)(const struct block *blocks, const uint32_t *picks, int pitch, int count,
                struct block *sums, int sum_count);
    unsigned (*least)(const struct block *block);
};

const struct block_kernels *block_kernels(enum cpu_level level);

#endif
