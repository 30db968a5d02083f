/* The camera facings that leave the fewest blind cells. */
#ifndef GRIDSOLVE_SOLVERS_CCTV_CCTV_H
#define GRIDSOLVE_SOLVERS_CCTV_CCTV_H

#include "solvers/core/result.h"

/* The cells between these two are cameras of type 1 to 5. */
enum { CCTV_EMPTY = 0, CCTV_WALL = 6 };

/* A facing is the set of directions that a camera sees. North is toward row 0. */
enum { CCTV_NORTH = 1, CCTV_EAST = 2, CCTV_SOUTH = 4, CCTV_WEST = 8 };

/* Marks every camera with its facing, and no other cell. Every plan has a solution. Fails
 * only if memory runs out before the first answer. */
solver_fn cctv_solve;

#endif
