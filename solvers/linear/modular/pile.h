/* An array that grows at its end. A zeroed pile is empty. */
#ifndef GRIDSOLVE_SOLVERS_LINEAR_MODULAR_PILE_H
#define GRIDSOLVE_SOLVERS_LINEAR_MODULAR_PILE_H

#include "solvers/core/heap.h"

struct pile {
    void *items;
    size_t count;
    size_t room;
};

/* Appends `more` items and returns the first of them, or NULL if the heap runs out. */
static inline void *pile_grow(struct pile *pile, size_t more, size_t item_size, struct heap *heap) {
    size_t count = pile->count + more;
    if (count > pile->room || !pile->items) {
        size_t room = count + count / 4 + 32;
        void *items = heap_resize(heap, pile->items, room, item_size);
        if (!items) {
            return NULL;
        }
        pile->items = items;
        pile->room = room;
    }
    pile->count = count;
    return (char *)pile->items + (count - more) * item_size;
}

#endif
