/* How long the first answer takes, told from the instance without solving it. */
#ifndef GRIDSOLVE_SOLVERS_TOGGLE_RULES_COST_H
#define GRIDSOLVE_SOLVERS_TOGGLE_RULES_COST_H

#include "solvers/toggle/toggle.h"

/* With room for a slow or busy machine. It is 0 for the classic solver. */
int64_t toggle_first_answer_ns(const struct toggle_instance *instance);

/* The largest side of a square board with the same rules, and the same share of holes, locks and
 * free targets, whose first answer takes at most this long. Not for listed moves. */
int toggle_largest_side(const struct toggle_instance *instance, int64_t ns);

/* For listed moves: the most moves of their mean size, wherever they lie, that take at most this
 * long on this board. */
int toggle_most_moves(const struct toggle_instance *instance, int64_t ns);

#endif
