/* Makes boards and has them solved. It knows no rule of the game: toggle_check plays the presses,
 * and toggle_solve judges the boards. */
#ifndef GRIDSOLVE_SOLVERS_GENERATE_TOGGLE_DESIGNER_H
#define GRIDSOLVE_SOLVERS_GENERATE_TOGGLE_DESIGNER_H

#include "solvers/generate/generate.h"
#include "solvers/generate/symmetry.h"
#include "solvers/toggle/toggle.h"

/* Indexes, in rising order. */
struct indexes {
    int count;
    int *items;
};

struct designer {
    const struct toggle_recipe *recipe;
    const struct context *context;
    struct pack *pack;

    struct toggle_instance solved; /* the rules, with a board that meets the target */
    int states;
    bool is_closest;
    struct indexes moves; /* those that may be made */
    struct indexes bulbs; /* the cells that have a target; others stay 0 */

    uint8_t *times;      /* scratch, for each of `moves` */
    struct list undoing; /* scratch */
    struct heap answers; /* holds the last result */

    uint8_t tested_symmetries; /* a bit for each */
    uint8_t kept_symmetries;
};

/* Those that return false have stopped the pack. */

bool designer_open(struct designer *designer, const struct toggle_instance *rules);
void designer_close(struct designer *designer);

/* The board that is solved by making each of `moves` this many times. */
bool designer_board(struct designer *designer, const uint8_t *times, const struct grid *board);

/* The same for moves that are each made with this chance. */
bool designer_scramble(struct designer *designer, double chance, const struct grid *board);

/* Moves a bulb on by this many states. */
static inline void designer_shift(const struct designer *designer, const struct grid *board,
                                  int bulb, int steps) {
    int16_t *cell = &board->cells[designer->bulbs.items[bulb]];
    *cell = (int16_t)((*cell + steps) % designer->states);
}

enum effort { EFFORT_ANY_SOLUTION, EFFORT_PROOF };

/* The result is valid until the next call. */
bool designer_solve(struct designer *designer, const struct grid *board, enum effort effort,
                    struct result *result);

/* Whether the symmetry carries the holes, the target and the moves onto themselves. */
bool designer_is_symmetric(struct designer *designer, int symmetry);

#endif
