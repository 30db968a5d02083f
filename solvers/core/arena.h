/* A stack allocator for a solver's working memory.
 *
 * Take memory as needed, and give it all back by releasing to an earlier `top`. A failure is
 * remembered, so a caller can take several arrays and test `out_of_memory` once.
 *
 * An arena is ready for use once it has a heap and is otherwise zeroed.
 */
#ifndef GRIDSOLVE_SOLVERS_CORE_ARENA_H
#define GRIDSOLVE_SOLVERS_CORE_ARENA_H

#include <stdbool.h>

#include "solvers/core/heap.h"

enum { ARENA_ALIGNMENT = 16 };

struct arena_chunk;

/* A place on the stack: in a chunk or, with none, in the buffer. A zeroed mark is the bottom. */
struct arena_mark {
    struct arena_chunk *chunk;
    size_t used;
};

struct arena {
    struct heap *heap;  /* borrowed; it owns the chunks */
    size_t chunk_bytes; /* the least to take from the heap at a time */
    char *buffer;       /* the caller's aligned memory, used before the heap's; may be NULL */
    size_t buffer_bytes;

    struct arena_mark top;
    bool out_of_memory; /* stays true once set */
};

/* Room for `count` items, whose total size must fit a size_t. If there is none, sets out_of_memory
 * and returns NULL. */
void *arena_take(struct arena *arena, size_t count, size_t item_size);
void *arena_take_zeroed(struct arena *arena, size_t count, size_t item_size);

/* Gives back all that was taken since arena->top was `mark`. */
void arena_release(struct arena *arena, struct arena_mark mark);

#endif
