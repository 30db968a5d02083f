/* The memory of one request.
 *
 * A heap owns every block taken from it, so heap_release is the one cleanup path: code that
 * meets a failed allocation just returns. Blocks are counted against a total that the heaps of
 * a process share, which is how the service bounds its memory.
 *
 * One thread uses a heap at a time. A zeroed heap is ready for use and has no limit.
 */
#ifndef GRIDSOLVE_SOLVERS_CORE_HEAP_H
#define GRIDSOLVE_SOLVERS_CORE_HEAP_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

struct heap_block;

/* What the heaps of one request share. It starts zeroed, but for the last two. */
struct heap_owner {
    atomic_size_t held;
    atomic_bool never_fits; /* its last failed allocation was over the ceiling by its own doing */

    /* Called, on any thread, before an allocation fails for the sake of others' memory. Returns
     * whether it has made some room. May be NULL. */
    bool (*make_room)(const struct heap_owner *owner, size_t bytes);
    void *context;
};

struct heap {
    atomic_size_t *total;     /* borrowed: bytes held by all heaps that share it, or NULL */
    size_t ceiling;           /* an allocation fails if it would take *total past this */
    struct heap_owner *owner; /* borrowed, or NULL; needs a total */
    size_t fail_at;           /* the allocation with this number, from 1, fails; 0 for none */

    bool ran_out; /* an allocation has failed */
    size_t allocations;
    size_t held;
    size_t peak;
    struct heap_block *blocks;
};

/* Room for `count` items, aligned as by malloc, or NULL. A count of 0 gives a valid block. */
void *heap_alloc(struct heap *heap, size_t count, size_t item_size);
void *heap_zeroed(struct heap *heap, size_t count, size_t item_size);

/* As realloc: `items` may be NULL, and stays valid if the call fails. */
void *heap_resize(struct heap *heap, void *items, size_t count, size_t item_size);

/* Gives one block back early. `items` may be NULL. */
void heap_free(struct heap *heap, void *items);

/* An empty heap with the same total, ceiling and owner. */
static inline struct heap heap_beside(const struct heap *heap) {
    return (struct heap){.total = heap->total, .ceiling = heap->ceiling, .owner = heap->owner};
}

/* Between heaps that share a total and an owner: hands over one block, which may be NULL, or all of
 * them. */
void heap_adopt(struct heap *heap, struct heap *from, void *items);
void heap_merge(struct heap *heap, struct heap *from);

/* Takes a heap that is about to be released out of the total at once. Its blocks stay valid. */
void heap_uncount(struct heap *heap);

/* Frees every block. The heap can be used again. */
void heap_release(struct heap *heap);

#endif
