/* Scores all 2^rank choices of a sum of terms, and reports the high ones. */
#ifndef GRIDSOLVE_SOLVERS_LINEAR_WALSH_H
#define GRIDSOLVE_SOLVERS_LINEAR_WALSH_H

#include "solvers/core/context.h"

enum { WALSH_MAX_RANK = 40 };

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

/* Visits each choice that scores at least `threshold`, and may raise the threshold as it goes. */
struct walsh_visitor {
    int threshold;
    void (*visit)(struct walsh_visitor *self, uint64_t choice, int score);
};

/* Has covered every choice unless the budget has stopped. False if the heap runs out. A long scan
 * uses idle cores, but the visits are always the same, and made on the caller's thread. */
bool walsh_scan(const struct terms *terms, const struct context *context,
                struct walsh_visitor *visitor);

/* The same in another order. It is quicker if the signatures fall into about a thousand groups or
 * fewer, within which only the `low_bits` differ. */
bool walsh_scan_groups(const struct terms *terms, int low_bits, const struct context *context,
                       struct walsh_visitor *visitor);

/* The first choice with the highest score, if that is above the score already in `maximum`. */
struct scored_choice {
    uint64_t choice;
    int score;
};
bool walsh_maximise(const struct terms *terms, const struct context *context,
                    struct scored_choice *maximum);

/* About what a scan spends. */
uint64_t walsh_work(int count, int rank);

#endif
