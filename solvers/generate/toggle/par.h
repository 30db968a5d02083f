/* Boards whose proven minimum is the recipe's par. */
#ifndef GRIDSOLVE_SOLVERS_GENERATE_TOGGLE_PAR_H
#define GRIDSOLVE_SOLVERS_GENERATE_TOGGLE_PAR_H

#include "solvers/generate/toggle/designer.h"

void par_fill(struct designer *designer);

#endif
