#include "solvers/core/heap.h"

#include <stdint.h>
#include <stdlib.h>

struct heap_block {
    _Alignas(max_align_t) struct heap_block *previous;
    struct heap_block *next;
    size_t bytes;
};

static void hold(struct heap *heap, size_t bytes) {
    heap->held += bytes;
    if (heap->held > heap->peak) {
        heap->peak = heap->held;
    }
}

static bool charge(struct heap *heap, size_t bytes) {
    if (heap->total) {
        size_t total = atomic_load(heap->total);
        do {
            if (bytes > 0 && total + bytes > heap->ceiling) {
                return false;
            }
        } while (!atomic_compare_exchange_weak(heap->total, &total, total + bytes));
    }
    hold(heap, bytes);
    return true;
}

static void refund(struct heap *heap, size_t bytes) {
    if (heap->total) {
        atomic_fetch_sub(heap->total, bytes);
    }
    heap->held -= bytes;
}

static void link_block(struct heap *heap, struct heap_block *block) {
    block->previous = NULL;
    block->next = heap->blocks;
    if (block->next) {
        block->next->previous = block;
    }
    heap->blocks = block;
}

static void unlink_block(struct heap *heap, const struct heap_block *block) {
    *(block->previous ? &block->previous->next : &heap->blocks) = block->next;
    if (block->next) {
        block->next->previous = block->previous;
    }
}

static void *try_place(struct heap *heap, void *items, size_t count, size_t item_size,
                       bool zeroed) {
    size_t bytes = 0;
    if (++heap->allocations == heap->fail_at || __builtin_mul_overflow(count, item_size, &bytes) ||
        bytes > SIZE_MAX / 2) {
        return NULL;
    }
    bytes += sizeof(struct heap_block);

    struct heap_block *old = items ? (struct heap_block *)items - 1 : NULL;
    size_t old_bytes = old ? old->bytes : 0;
    size_t growth = bytes > old_bytes ? bytes - old_bytes : 0;
    if (!charge(heap, growth)) {
        return NULL;
    }
    if (old) {
        unlink_block(heap, old);
    }
    struct heap_block *block = zeroed ? calloc(1, bytes) : realloc(old, bytes);
    if (!block) {
        refund(heap, growth);
        if (old) {
            link_block(heap, old);
        }
        return NULL;
    }
    refund(heap, old_bytes + growth - bytes);
    block->bytes = bytes;
    link_block(heap, block);
    return block + 1;
}

static void *place(struct heap *heap, void *items, size_t count, size_t item_size, bool zeroed) {
    void *placed = try_place(heap, items, count, item_size, zeroed);
    heap->ran_out |= !placed;
    return placed;
}

void *heap_alloc(struct heap *heap, size_t count, size_t item_size) {
    return place(heap, NULL, count, item_size, false);
}

void *heap_zeroed(struct heap *heap, size_t count, size_t item_size) {
    return place(heap, NULL, count, item_size, true);
}

void *heap_resize(struct heap *heap, void *items, size_t count, size_t item_size) {
    return place(heap, items, count, item_size, false);
}

void heap_free(struct heap *heap, void *items) {
    if (items) {
        struct heap_block *block = (struct heap_block *)items - 1;
        unlink_block(heap, block);
        refund(heap, block->bytes);
        free(block);
    }
}

void heap_adopt(struct heap *heap, struct heap *from, void *items) {
    if (items) {
        struct heap_block *block = (struct heap_block *)items - 1;
        unlink_block(from, block);
        from->held -= block->bytes;
        link_block(heap, block);
        hold(heap, block->bytes);
    }
}

void heap_merge(struct heap *heap, struct heap *from) {
    while (from->blocks) {
        heap_adopt(heap, from, from->blocks + 1);
    }
    heap->ran_out |= from->ran_out;
}

void heap_release(struct heap *heap) {
    struct heap_block *next = NULL;
    for (struct heap_block *block = heap->blocks; block; block = next) {
        next = block->next;
        free(block);
    }
    heap->blocks = NULL;
    refund(heap, heap->held);
}
