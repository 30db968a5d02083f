/* Estimates of the work that comes before a first answer, each from a fixed sample of casts. */
#ifndef GRIDSOLVE_SOLVERS_PLACEMENT_CAMERAS_COST_H
#define GRIDSOLVE_SOLVERS_PLACEMENT_CAMERAS_COST_H

#include "solvers/placement/cameras/optics.h"

/* Of finding the unreachable cells. It may be rough if it is below `harmless`. */
double cameras_survey_work(const struct optics *optics, struct arena *arena, double harmless);

/* Of finding cameras for the other cells. */
double cameras_mounting_work(const struct optics *optics, struct arena *arena);

/* Of casting one camera on a site, and all the installed ones. */
double cameras_site_work(const struct optics *optics, struct arena *arena);
double cameras_installed_work(const struct optics *optics, struct arena *arena);

#endif
