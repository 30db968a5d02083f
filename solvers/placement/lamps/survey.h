/* A first cover with lamps, in about linear time whatever the brightness and the needs. */
#ifndef GRIDSOLVE_SOLVERS_PLACEMENT_LAMPS_SURVEY_H
#define GRIDSOLVE_SOLVERS_PLACEMENT_LAMPS_SURVEY_H

#include "solvers/placement/lamps.h"
#include "solvers/placement/place.h"

/* `survey->wanted` comes in as the cells of some weight that are still too dark, and loses the
 * unreachable ones. Returns false if the arena runs out. */
bool lamps_survey(const struct lamps_instance *instance, const struct floor *floor,
                  struct arena *arena, struct survey *survey);

#endif
