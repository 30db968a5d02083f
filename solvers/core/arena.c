#include "solvers/core/arena.h"

#include <string.h>

struct arena_chunk {
    struct arena_chunk *below;
    size_t size;
    _Alignas(ARENA_ALIGNMENT) char bytes[];
};

static bool push_chunk(struct arena *arena, size_t bytes) {
    size_t size = bytes > arena->chunk_bytes ? bytes : arena->chunk_bytes;
    struct arena_chunk *chunk = heap_alloc(arena->heap, 1, sizeof *chunk + size);
    if (!chunk) {
        arena->out_of_memory = true;
        return false;
    }
    chunk->below = arena->top.chunk;
    chunk->size = size;
    arena->top = (struct arena_mark){chunk, 0};
    return true;
}

void *arena_take(struct arena *arena, size_t count, size_t item_size) {
    size_t bytes = count * item_size;
    size_t start = (arena->top.used + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
    struct arena_chunk *chunk = arena->top.chunk;
    char *base = chunk ? chunk->bytes : arena->buffer;
    if (!base || start + bytes > (chunk ? chunk->size : arena->buffer_bytes)) {
        if (!push_chunk(arena, bytes)) {
            return NULL;
        }
        base = arena->top.chunk->bytes;
        start = 0;
    }
    arena->top.used = start + bytes;
    return base + start;
}

void *arena_take_zeroed(struct arena *arena, size_t count, size_t item_size) {
    void *items = arena_take(arena, count, item_size);
    return items ? memset(items, 0, count * item_size) : NULL;
}

void arena_release(struct arena *arena, struct arena_mark mark) {
    while (arena->top.chunk != mark.chunk) {
        struct arena_chunk *chunk = arena->top.chunk;
        arena->top.chunk = chunk->below;
        heap_free(arena->heap, chunk);
    }
    arena->top = mark;
}
