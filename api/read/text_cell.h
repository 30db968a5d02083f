/* The cells on one line of text. */
#ifndef GRIDSOLVE_API_READ_TEXT_CELL_H
#define GRIDSOLVE_API_READ_TEXT_CELL_H

#include "api/read/reader.h"

/* Stores the cells from here to the end of the line. Here is its start, or just after a word. */
bool text_cell_read_line(struct reader *reader, bool line_start);

/* Whether the word is a row, or part of one, written with O and #. */
bool text_cell_is_bulbs(const struct reader *reader, struct span word);

/* Refuses the body for a word that stands where the grid should start. */
bool text_cell_refuse_title(struct reader *reader, struct span word);

#endif
