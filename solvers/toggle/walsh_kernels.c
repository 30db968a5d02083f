/* The scan's kernel, compiled for each lane type and vector size. */
#include <stddef.h>

#include "solvers/toggle/walsh_table.h"

#define INLINE inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 8")

typedef int8_t bytes16 __attribute__((vector_size(16)));

static INLINE uint64_t portable_signs(bytes16 bytes) {
    typedef uint64_t halves __attribute__((vector_size(16)));
    const bytes16 places = {1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128};
    halves picked = (halves)((bytes < 0) & places);
    return (picked[0] * 0x0101010101010101U) >> 56 | (picked[1] * 0x0101010101010101U) >> 56 << 8;
}

#define BYTES 16
#define TARGET
#define SIGNS(v) portable_signs((bytes16)(v))

#define NAME(name) portable_narrow_##name
#define LANE int16_t
#define ABS(v) (((v) ^ ((v) >> 15)) - ((v) >> 15))
#include "solvers/toggle/walsh_kernel.inc"

#define NAME(name) portable_wide_##name
#define LANE int32_t
#define ABS(v) (((v) ^ ((v) >> 31)) - ((v) >> 31))
#include "solvers/toggle/walsh_kernel.inc"

#undef BYTES
#undef TARGET
#undef SIGNS

#if CPU_X86
#include <immintrin.h>

#define BYTES 32
#define TARGET CPU_TARGET_AVX2
#define SIGNS(v) (uint32_t) _mm256_movemask_epi8((__m256i)(v))

#define NAME(name) avx2_narrow_##name
#define LANE int16_t
#define ABS(v) _mm256_abs_epi16((__m256i)(v))
#include "solvers/toggle/walsh_kernel.inc"

#define NAME(name) avx2_wide_##name
#define LANE int32_t
#define ABS(v) _mm256_abs_epi32((__m256i)(v))
#include "solvers/toggle/walsh_kernel.inc"

#undef BYTES
#undef TARGET
#undef SIGNS

#define BYTES 64
#define TARGET CPU_TARGET_AVX512
#define SIGNS(v) _mm512_movepi8_mask((__m512i)(v))

#define NAME(name) avx512_narrow_##name
#define LANE int16_t
#define ABS(v) _mm512_abs_epi16((__m512i)(v))
#include "solvers/toggle/walsh_kernel.inc"

#define NAME(name) avx512_wide_##name
#define LANE int32_t
#define ABS(v) _mm512_abs_epi32((__m512i)(v))
#include "solvers/toggle/walsh_kernel.inc"
#endif

const struct walsh_kernel *toggle_walsh_kernel(enum cpu_level level, bool narrow) {
    switch (level) {
#if CPU_X86
    case CPU_AVX512:
        return narrow ? &avx512_narrow_kernel : &avx512_wide_kernel;
    case CPU_AVX2:
        return narrow ? &avx2_narrow_kernel : &avx2_wide_kernel;
#endif
    default:
        return narrow ? &portable_narrow_kernel : &portable_wide_kernel;
    }
}
