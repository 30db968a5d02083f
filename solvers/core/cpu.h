/* The vector instructions that a kernel may use, chosen at run time.
 *
 * Code with vector variants takes the level as an argument, so that tests can hold every level
 * up to cpu_best_level against the portable one. The variants sit inside `#if CPU_X86`.
 */
#ifndef GRIDSOLVE_SOLVERS_CORE_CPU_H
#define GRIDSOLVE_SOLVERS_CORE_CPU_H

enum cpu_level { CPU_PORTABLE, CPU_AVX2, CPU_AVX512 };

#if defined(__x86_64__)
#define CPU_X86 1
#define CPU_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define CPU_TARGET_AVX512                                                                          \
    __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512vl,avx512vbmi2")))
#else
#define CPU_X86 0
#endif

static inline enum cpu_level cpu_best_level(void) {
#if CPU_X86
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
        if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
            __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi2")) {
            return CPU_AVX512;
        }
        return CPU_AVX2;
    }
#endif
    return CPU_PORTABLE;
}

#endif
