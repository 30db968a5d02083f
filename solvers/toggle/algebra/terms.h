/* The score as a sum of terms, for a nullity of at most 64. */
#ifndef GRIDSOLVE_SOLVERS_TOGGLE_ALGEBRA_TERMS_H
#define GRIDSOLVE_SOLVERS_TOGGLE_ALGEBRA_TERMS_H

#include "solvers/toggle/search.h"

/* Collects the cells of the fold from (row, col) on, in steps of `step` both ways, with one term
 * for each signature. The heap owns the items; false if it runs out. The terms are incomplete if
 * the budget has stopped. */
bool toggle_terms(const struct toggle_search *search, int row, int col, int step,
                  struct terms *terms);

#endif
