/* The techniques that prove. Each improves `best`, and raises its bound to its cost if it gets to
 * the end. They take their memory from the context's heap and leave it there. */
#ifndef GRIDSOLVE_SOLVERS_LINEAR_DECODE_EXACT_H
#define GRIDSOLVE_SOLVERS_LINEAR_DECODE_EXACT_H

#include "solvers/linear/decode/code.h"

#define DECODE_TOO_MUCH_WORK UINT64_MAX

/* Scores every choice: for few generators. */
uint64_t decode_scan_work(const struct code *code);
bool decode_scan(const struct code *code, const struct context *context, struct decoding *best);

/* Eliminates one generator at a time: for generators that each meet few others. It does nothing if
 * that would take more than `allowance`. */
bool decode_buckets(const struct code *code, uint64_t allowance, const struct context *context,
                    struct decoding *best);

/* Branches and bounds, and gives up after `allowance` with the bound that it has. */
bool decode_dolls(const struct code *code, uint64_t allowance, const struct context *context,
                  struct decoding *best);

/* The cheaper of the first two if it takes at most `allowance`, and else the third with
 * `branching`. Leaves nothing in the heap. */
bool decode_exactly(const struct code *code, uint64_t allowance, uint64_t branching,
                    const struct context *context, struct decoding *best);

#endif
