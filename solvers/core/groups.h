/* Items grouped by a small key, by counting sort. */
#ifndef GRIDSOLVE_SOLVERS_CORE_GROUPS_H
#define GRIDSOLVE_SOLVERS_CORE_GROUPS_H

#include "solvers/core/arena.h"

/* Group g holds items[starts[g]] up to items[starts[g + 1]]. To fill the groups: open them, count
 * each item, lay them out, then put each item. Items stay in the order in which they were put. */
struct groups {
    int count;
    int *starts;
    int *items;
};

static inline bool groups_open(struct arena *arena, struct groups *groups, int count) {
    groups->count = count;
    groups->starts = arena_take_zeroed(arena, count + 2, sizeof *groups->starts);
    return !arena->out_of_memory;
}

static inline void groups_count(struct groups *groups, int group) {
    groups->starts[group + 2]++;
}

static inline bool groups_lay_out(struct arena *arena, struct groups *groups) {
    for (int g = 2, end = groups->count + 2; g < end; g++) {
        groups->starts[g] += groups->starts[g - 1];
    }
    int total = groups->starts[groups->count + 1];
    groups->items = arena_take(arena, total, sizeof *groups->items);
    return !arena->out_of_memory;
}

static inline void groups_put(struct groups *groups, int group, int item) {
    groups->items[groups->starts[group + 1]++] = item;
}

static inline int groups_size(const struct groups *groups, int group) {
    return groups->starts[group + 1] - groups->starts[group];
}

static inline int *groups_items(const struct groups *groups, int group) {
    return groups->items + groups->starts[group];
}

#endif
