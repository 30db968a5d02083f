/* The bulk of a JSON reply, written straight to its buffer. A jansson tree of a million entries
 * would take longer than all the rest of the request. */
#ifndef GRIDSOLVE_API_WRITE_CELLS_H
#define GRIDSOLVE_API_WRITE_CELLS_H

#include "api/buffer.h"
#include "solvers/core/grid.h"

enum { CELLS_DETAIL_BYTES = 7 };

/* Writes what follows the column in an entry, comma first, and returns its end. It may use
 * CELLS_DETAIL_BYTES. */
typedef char *cells_detail_fn(char *out, int cell, int mark);

/* The cell's own value, from -1 to 99999. */
cells_detail_fn cells_write_value;

size_t cells_count_marked(const struct grid *grid, const uint8_t *marks);

/* [[row,col],...] for the marked cells. `detail` may be NULL. */
void cells_write_marked(const struct grid *grid, const uint8_t *marks, cells_detail_fn *detail,
                        struct buffer *out);

/* The grid as rows of integers. */
void cells_write_grid(const struct grid *grid, struct buffer *out);

#endif
