/* The text form: a judge's format, a spreadsheet's export, or lines of symbols. */
#ifndef GRIDSOLVE_API_READ_TEXT_H
#define GRIDSOLVE_API_READ_TEXT_H

#include "api/read/reader.h"

/* Reads from here to the body's end. */
bool text_read(struct reader *reader);

#endif
