/* A first cover with cameras, which also settles what no camera can see. */
#ifndef GRIDSOLVE_SOLVERS_PLACEMENT_CAMERAS_SURVEY_H
#define GRIDSOLVE_SOLVERS_PLACEMENT_CAMERAS_SURVEY_H

#include "solvers/placement/cameras/optics.h"
#include "solvers/placement/place.h"

/* `survey->wanted` comes in as the cells of some weight that are still unseen, and loses the
 * unreachable ones. Returns false if the arena runs out. */
bool cameras_survey(const struct optics *optics, struct arena *arena, struct survey *survey);

#endif
