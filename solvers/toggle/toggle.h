/* The fewest presses that clear a Lights Out board. See solvers/core/result.h. */
#ifndef GRIDSOLVE_SOLVERS_TOGGLE_TOGGLE_H
#define GRIDSOLVE_SOLVERS_TOGGLE_TOGGLE_H

#include "solvers/core/result.h"

enum { TOGGLE_OFF = 0, TOGGLE_ON = 1 };

struct toggle_instance {
    struct grid grid;
};

/* Lists the presses or else the conflict: cells of which every press flips an even number, while
 * an odd number is on. Both come with the extra `nullity`. */
bool toggle_solve(const struct toggle_instance *instance, const struct context *context,
                  struct result *result);

/* An entry's value is how many times the cell is pressed. The layer is the board afterwards. */
const char *toggle_forbids(const struct toggle_instance *instance, struct entry press);
bool toggle_check(const struct toggle_instance *instance, const struct list *presses,
                  const struct context *context, struct verdict *verdict);

#endif
