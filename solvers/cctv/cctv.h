/* The camera facings that leave the fewest blind cells. */
#ifndef GRIDSOLVE_SOLVERS_CCTV_CCTV_H
#define GRIDSOLVE_SOLVERS_CCTV_CCTV_H

#include "solvers/core/result.h"

/* The cells between these two are cameras of type 1 to 5. */
enum { CCTV_EMPTY = 0, CCTV_WALL = 6 };

/* A facing is the set of directions that a camera sees. North is toward row 0. */
enum { CCTV_NORTH = 1, CCTV_EAST = 2, CCTV_SOUTH = 4, CCTV_WEST = 8 };

/* The instance is just the grid. See solvers/core/result.h. */

/* Lists every camera with its facing. Every plan has a solution. */
bool cctv_solve(const struct grid *grid, const struct context *context, struct result *result);

/* No camera is listed twice, and one that is left out sees nothing. The layer is 1 for a cell that
 * is seen or holds a camera, and the notes are these bits. */
enum { CCTV_SEEN_ACROSS = 1, CCTV_SEEN_DOWN = 2 };
const char *cctv_forbids(const struct grid *grid, struct entry entry);
bool cctv_check(const struct grid *grid, const struct list *cameras, const struct context *context,
                struct verdict *verdict);

#endif
