/* The linear algebra of a board: one solution, all the others, or why there is none. */
#ifndef GRIDSOLVE_SOLVERS_TOGGLE_CHASE_H
#define GRIDSOLVE_SOLVERS_TOGGLE_CHASE_H

#include "solvers/heap.h"
#include "solvers/toggle/bits.h"

struct chase {
    int rows;
    int cols;
    int words;     /* in a row; they hold one bit more than it has cells */
    uint64_t *lit; /* the board, row after row */

    int nullity;
    bool solvable;
    struct bits first_row; /* of one solution, or else the last row of a conflict */
    struct bits generator; /* the first row of null vector 0 */
};

/* Returns false if the heap runs out. */
bool toggle_chase(const struct grid *grid, struct heap *heap, struct chase *chase);

/* Turns the first row of null vector i into that of null vector i + 1. */
void toggle_chase_next_null(const struct chase *chase, struct bits *row);

/* Marks the solution that differs from the chase's own by the null vectors in `choice`, which
 * may be NULL for none. Returns the number of presses. */
int toggle_chase_presses(const struct chase *chase, const struct bits *choice, uint8_t *marks);

void toggle_chase_conflict(const struct chase *chase, uint8_t *marks);

#endif
