/* Scores all 2^rank choices of a sum of terms, and reports the high ones. */
#ifndef GRIDSOLVE_SOLVERS_LINEAR_WALSH_H
#define GRIDSOLVE_SOLVERS_LINEAR_WALSH_H

#include "solvers/core/budget.h"
#include "solvers/core/cpu.h"
#include "solvers/core/heap.h"

enum { WALSH_MAX_RANK = 40 };

/* What a computation may use. The level changes its speed and nothing else. */
struct means {
    struct budget *budget;
    struct heap *heap;
    enum cpu_level level;
};

/* Adds its weight to the score of a choice that shares an even number of bits with its signature,
 * and subtracts it from the others. */
struct term {
    uint64_t signature;
    int32_t weight;
};

struct terms {
    struct term *items;
    int count;
    int rank; /* signatures and choices are below 2^rank */
};

/* Hears of each choice that scores at least `floor`, and may raise the floor as it goes. */
struct listener {
    int floor;
    void (*hear)(struct listener *self, uint64_t choice, int score);
};

/* Has covered every choice unless the budget has stopped. False if the heap runs out. */
bool toggle_walsh_scan(const struct terms *terms, const struct means *means,
                       struct listener *listener);

/* The first choice with the highest score, if that is above the score already in `peak`. */
struct peak {
    uint64_t choice;
    int score;
};
bool toggle_walsh_peak(const struct terms *terms, const struct means *means, struct peak *peak);

/* About what a scan spends. */
uint64_t toggle_walsh_work(int count, int rank);

#endif
