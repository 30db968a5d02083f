#include "solvers/linear/decode/blocks.h"

#define DEFINE_LEAST(name, target, type, lanes)                                                    \
    target static uint32_t name(const union block *block) {                                        \
        type least = (type)-1;                                                                     \
        for (unsigned lane = 0; lane < sizeof *block / sizeof least; lane++) {                     \
            least = block->lanes[lane] < least ? block->lanes[lane] : least;                       \
        }                                                                                          \
        return least;                                                                              \
    }

/* The vectors are as wide as the processor's, so that a sum stays in its registers. */
#define DEFINE_KERNELS(name, target, bytes)                                                        \
    target static void add_##name(const union block *blocks, const uint32_t *picks, int pitch,     \
                                  int count, union block *sums, int sum_count) {                   \
        typedef uint32_t vector __attribute__((vector_size(bytes), aligned(16), may_alias));       \
        enum { VECTORS = sizeof(union block) / (bytes) };                                          \
        for (union block *sum = sums; sum < sums + sum_count; sum++, picks += pitch) {             \
            vector totals[VECTORS] = {0};                                                          \
            for (int i = 0; i < count; i++) {                                                      \
                for (int v = 0; v < VECTORS; v++) {                                                \
                    totals[v] += ((const vector *)&blocks[picks[i]])[v];                           \
                }                                                                                  \
            }                                                                                      \
            for (int v = 0; v < VECTORS; v++) {                                                    \
                ((vector *)sum)[v] = totals[v];                                                    \
            }                                                                                      \
        }                                                                                          \
    }                                                                                              \
    DEFINE_LEAST(least_narrow_##name, target, uint16_t, narrow)                                    \
    DEFINE_LEAST(least_wide_##name, target, uint32_t, wide)                                        \
    static const struct block_kernels KERNELS_##name = {add_##name, least_narrow_##name,           \
                                                        least_wide_##name}

DEFINE_KERNELS(portable, , 16);
#if CPU_X86
DEFINE_KERNELS(avx2, CPU_TARGET_AVX2, 32);
#endif

const struct block_kernels *block_kernels(enum cpu_level level) {
#if CPU_X86
    if (level >= CPU_AVX2) {
        return &KERNELS_avx2;
    }
#endif
    (void)level;
    return &KERNELS_portable;
}
