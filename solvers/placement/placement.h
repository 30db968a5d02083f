/* What placing lamps and placing cameras have in common.
 *
 * Results and verdicts of both carry the extras total, uncovered and unreachable. A verdict's
 * `missed` counts the cells of some weight that are left uncovered.
 */
#ifndef GRIDSOLVE_SOLVERS_PLACEMENT_PLACEMENT_H
#define GRIDSOLVE_SOLVERS_PLACEMENT_PLACEMENT_H

#include "solvers/core/grid.h"
#include "solvers/core/list.h"

enum { PLACEMENT_SITES_ANY, PLACEMENT_SITES_WALLS };

struct placement {
    struct grid grid;
    int sites;
    const int16_t *site_layer; /* NULL, or it wins over `sites` */
    const int16_t *weights;    /* NULL for all 1 */
    struct list installed;
    int percent;
    int count; /* -1 for none; may be 0 */
};

/* The bits of a verdict's notes, on open cells of some weight. An unreachable cell has both. */
enum { PLACEMENT_UNCOVERED = 1, PLACEMENT_UNREACHABLE = 2 };

#endif
