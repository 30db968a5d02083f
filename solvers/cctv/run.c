#include "solvers/cctv/run.h"

#include <string.h>

struct cctv_chunk {
    struct cctv_chunk *below;
    size_t size;
    _Alignas(CCTV_ALIGNMENT) char bytes[];
};

static bool push_chunk(struct cctv_run *run, size_t bytes) {
    size_t size = bytes > run->limits.chunk_bytes ? bytes : run->limits.chunk_bytes;
    struct cctv_chunk *chunk = heap_alloc(run->heap, 1, sizeof *chunk + size);
    if (!chunk) {
        run->out_of_memory = true;
        return false;
    }
    chunk->below = run->top.chunk;
    chunk->size = size;
    run->top = (struct cctv_mark){chunk, 0};
    return true;
}

void *cctv_take(struct cctv_run *run, size_t count, size_t item_size) {
    size_t bytes = count * item_size;
    size_t start = (run->top.used + CCTV_ALIGNMENT - 1) / CCTV_ALIGNMENT * CCTV_ALIGNMENT;
    struct cctv_chunk *chunk = run->top.chunk;
    char *base = chunk ? chunk->bytes : run->floor;
    if (!base || start + bytes > (chunk ? chunk->size : run->floor_bytes)) {
        if (!push_chunk(run, bytes)) {
            return NULL;
        }
        base = run->top.chunk->bytes;
        start = 0;
    }
    run->top.used = start + bytes;
    return base + start;
}

void *cctv_take_zeroed(struct cctv_run *run, size_t count, size_t item_size) {
    void *items = cctv_take(run, count, item_size);
    return items ? memset(items, 0, count * item_size) : NULL;
}

void cctv_release(struct cctv_run *run, struct cctv_mark mark) {
    while (run->top.chunk != mark.chunk) {
        struct cctv_chunk *chunk = run->top.chunk;
        run->top.chunk = chunk->below;
        heap_free(run->heap, chunk);
    }
    run->top = mark;
}
