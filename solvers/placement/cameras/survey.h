/* A first cover with cameras, which also settles what no camera can see. */
#ifndef GRIDSOLVE_SOLVERS_PLACEMENT_CAMERAS_SURVEY_H
#define GRIDSOLVE_SOLVERS_PLACEMENT_CAMERAS_SURVEY_H

#include "solvers/placement/cameras/optics.h"
#include "solvers/placement/place.h"

/* `survey->wanted` comes in as the cells of some weight that are still unseen, and loses the
 * unreachable ones. Returns false if the arena runs out. */
bool cameras_survey(const struct optics *optics, struct arena *arena, struct survey *survey);

/* Estimates of work, each from a fixed sample of casts: of finding the unreachable cells, which may
 * be rough if it is below `harmless`; of finding cameras for the others; of one camera on a site;
 * and of all installed cameras. */
double cameras_survey_work(const struct optics *optics, struct arena *arena, double harmless);
double cameras_mounting_work(const struct optics *optics, struct arena *arena);
double cameras_site_work(const struct optics *optics, struct arena *arena);
double cameras_installed_work(const struct optics *optics, struct arena *arena);

#endif
