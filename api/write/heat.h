/* Draws light as a heat map: the verdict's layer or, for a conflict, the grid. */
#ifndef GRIDSOLVE_API_WRITE_HEAT_H
#define GRIDSOLVE_API_WRITE_HEAT_H

#include "api/write/picture.h"

#define HEAT_LEGEND "# wall   . dark   1-9 brightness (scaled if the map goes past 9)"

void heat_shade(const struct scene *scene, uint8_t *shades);

/* A marked cell holds a lamp. */
struct look heat_look(const struct scene *scene, int cell);

#endif
