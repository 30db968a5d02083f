/* The grids of a random operation one by one, for a caller that takes them in place of the reply.
 */
#ifndef GRIDSOLVE_API_OPERATIONS_RANDOM_H
#define GRIDSOLVE_API_OPERATIONS_RANDOM_H

#include "api/exchange.h"

/* For an exchange that has run. Returns 0 if the order was not met, and encoding then says why. */
int random_grid_count(const struct exchange *exchange);

/* Appends what the reply would be if it had this grid alone. */
void random_write_grid(const struct exchange *exchange, int index, struct buffer *out);

#endif
