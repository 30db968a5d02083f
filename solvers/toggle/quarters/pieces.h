/* A quick bound on a quarter, which stands in for its scan until that is done. */
#ifndef GRIDSOLVE_SOLVERS_TOGGLE_QUARTERS_PIECES_H
#define GRIDSOLVE_SOLVERS_TOGGLE_QUARTERS_PIECES_H

#include "solvers/toggle/search.h"

/* Lowers `ceiling`, a score that quarter 0 to 3 cannot exceed, if the fold's sides allow. The
 * nullity is at most QUARTERS_MAX_NULLITY. False if the heap runs out. */
bool toggle_pieces_bound(const struct toggle_search *search, int index, int *ceiling);

#endif
