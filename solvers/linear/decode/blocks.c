#include "solvers/linear/decode/blocks.h"

#define KERNEL(name) name##_portable
#define TARGET
#define VECTOR_BYTES 16
#include "solvers/linear/decode/blocks.inc"

#if CPU_X86
#define KERNEL(name) name##_avx2
#define TARGET CPU_TARGET_AVX2
#define VECTOR_BYTES 32
#include "solvers/linear/decode/blocks.inc"
#endif

const struct block_kernels *block_kernels(enum cpu_level level) {
#if CPU_X86
    if (level >= CPU_AVX2) {
        return &kernels_avx2;
    }
#endif
    (void)level;
    return &kernels_portable;
}
