/* SplitMix64: a seeded stream that is the same on every machine. */
#ifndef GRIDSOLVE_SOLVERS_CORE_RNG_H
#define GRIDSOLVE_SOLVERS_CORE_RNG_H

#include <stdbool.h>
#include <stdint.h>

struct rng {
    uint64_t state; /* any seed */
};

static inline uint64_t rng_next(struct rng *rng) {
    uint64_t z = rng->state += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
}

/* A number from 0 to bound - 1. */
static inline uint32_t rng_below(struct rng *rng, uint32_t bound) {
    return (uint32_t)(((rng_next(rng) >> 32) * bound) >> 32);
}

/* True with the given chance, from 0 to 1. The arithmetic is exact, so machines agree. */
static inline bool rng_chance(struct rng *rng, double chance) {
    return (double)(rng_next(rng) >> 32) < chance * 0x1p32;
}

#endif
