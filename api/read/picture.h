/* A PNG as a grid, with a cell to each pixel. */
#ifndef GRIDSOLVE_API_READ_PICTURE_H
#define GRIDSOLVE_API_READ_PICTURE_H

#include "api/read/reader.h"

#define PICTURE_SIGNATURE "\x89PNG"

/* Reads the whole body. The grid's cells are made here, as a block of the heap. */
bool picture_read(struct reader *reader, struct heap *heap);

#endif
