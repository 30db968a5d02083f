/* Cells that are one character each, in a word of text or a JSON string. */
#ifndef GRIDSOLVE_API_READ_SYMBOL_H
#define GRIDSOLVE_API_READ_SYMBOL_H

#include "api/read/reader.h"

/* Stores the symbols that come next, if any, up to `end`. Returns false only for one too many. */
bool symbol_store_run(struct reader *reader, const char *end);

/* Refuses the character at which a run stopped. */
bool symbol_refuse(struct reader *reader, struct span character);

/* Refuses a cell that is right only in another notation than the cells before it. */
bool symbol_refuse_notation(struct reader *reader, struct span cell);

/* Adds the advice to explain a refused symbol, word or number with the option `legend`. */
bool symbol_advise_legend(struct reader *reader);

struct symbol_count {
    int characters;
    int strange; /* those that are no symbol in the reader's notations */
    int kinds;   /* of the strange ones, told apart by their last bytes */
};

/* Counts no further than is needed to see that a row is too long. */
struct symbol_count symbol_count(const struct reader *reader, struct span word);

#endif
