#include "solvers/linear/decode/blocks.h"

/* The vectors are as wide as the processor's, so that a sum stays in its registers. */
#define DEFINE_KERNELS(name, target, bytes)                                                        \
    target static void add_##name(const struct block *blocks, const uint32_t *picks, int pitch,    \
                                  int count, struct block *sums, int sum_count) {                  \
        typedef uint16_t vector __attribute__((vector_size(bytes), aligned(16), may_alias));       \
        enum { VECTORS = sizeof(struct block) / (bytes) };                                         \
        for (struct block *sum = sums; sum < sums + sum_count; sum++, picks += pitch) {            \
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
    target static unsigned least_##name(const struct block *block) {                               \
        uint16_t least = UINT16_MAX;                                                               \
        for (int lane = 0; lane < BLOCK_LANES; lane++) {                                           \
            least = block->lanes[lane] < least ? block->lanes[lane] : least;                       \
        }                                                                                          \
        return least;                                                                              \
    }                                                                                              \
    static const struct block_kernels KERNELS_##name = {add_##name, least_##name}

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
