/* Numbers that a spreadsheet wrote for its locale, such as 3,0 or 1 234 or 1.000. Commas and
 * spaces separate cells, so these would be misread in silence. They are refused instead, between
 * the semicolons or tabs that such a spreadsheet writes. Both functions set the problem. */
#ifndef GRIDSOLVE_API_READ_REGIONAL_H
#define GRIDSOLVE_API_READ_REGIONAL_H

#include "api/read/reader.h"

/* Checks the line that starts here for numbers that would split in two. */
bool regional_check_line(struct reader *reader);

/* Checks a word that was just taken for signs of grouped thousands. */
bool regional_check_word(struct reader *reader, struct span word);

#endif
