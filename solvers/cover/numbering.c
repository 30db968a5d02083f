#include "solvers/cover/numbering.h"

static bool grow_table(struct numbering *numbering, struct arena *arena) {
    int size = numbering->table ? 2 * (numbering->mask + 1) : 256;
    int *table = arena_take_zeroed(arena, size, sizeof *table);
    if (!table) {
        return false;
    }
    numbering->table = table;
    numbering->mask = size - 1;
    for (int number = 0; number < numbering->keys.count; number++) {
        *numbering_place(numbering, numbering->keys.items[number]) = number + 1;
    }
    return true;
}

int numbering_add(struct numbering *numbering, struct arena *arena, int key) {
    if ((4 * numbering->keys.count >= numbering->mask && !grow_table(numbering, arena)) ||
        !VECTOR_RESERVE(arena, &numbering->keys, 1)) {
        return -1;
    }
    numbering->keys.items[numbering->keys.count++] = key;
    *numbering_place(numbering, key) = numbering->keys.count;
    return numbering->keys.count - 1;
}
