/* Numbers the few words or tiles that one task meets, from 0 in order of appearance. */
#ifndef GRIDSOLVE_SOLVERS_COVER_NUMBERING_H
#define GRIDSOLVE_SOLVERS_COVER_NUMBERING_H

#include "solvers/cover/run.h"

/* A zeroed one is empty. */
struct numbering {
    VECTOR(int) keys; /* by number */
    int *table;       /* open addressing: 0, or a number plus 1 */
    int mask;
};

/* Where the key is in the table, or the free place where it would go. */
static inline int *numbering_place(const struct numbering *numbering, int key) {
    uint32_t at = (uint32_t)key * 0x9E3779B9U >> 10;
    while (numbering->table[at & numbering->mask] &&
           numbering->keys.items[numbering->table[at & numbering->mask] - 1] != key) {
        at++;
    }
    return &numbering->table[at & numbering->mask];
}

/* The key's number, or -1. */
static inline int numbering_find(const struct numbering *numbering, int key) {
    return numbering->table ? *numbering_place(numbering, key) - 1 : -1;
}

/* Gives a new key the next number. Returns -1 if the arena runs out. */
int numbering_add(struct numbering *numbering, struct arena *arena, int key);

#endif
