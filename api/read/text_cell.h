/* The cells on one line of text. */
#ifndef GRIDSOLVE_API_READ_TEXT_CELL_H
#define GRIDSOLVE_API_READ_TEXT_CELL_H

#include "api/read/word.h"

/* Stores the cells from here, just after the gap, to the end of the line. */
bool text_cell_read_line(struct reader *reader, struct word_gap gap);

/* Whether the word is a row, or part of one, written with O and #. */
bool text_cell_is_bulbs(const struct reader *reader, struct span word);

/* Refuses the body for a word that stands where the grid should start. */
bool text_cell_refuse_title(struct reader *reader, struct span word);

#endif
