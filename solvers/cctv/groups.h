/* Items grouped by a small key, by counting sort. */
#ifndef GRIDSOLVE_SOLVERS_CCTV_GROUPS_H
#define GRIDSOLVE_SOLVERS_CCTV_GROUPS_H

#include "solvers/cctv/run.h"

/* Group g holds items[starts[g]] up to items[starts[g + 1]]. To fill the groups: open them, count
 * each item, lay them out, then put each item. Items stay in the order in which they were put. */
struct cctv_groups {
    int count;
    int *starts;
    int *items;
};

static inline bool cctv_groups_open(struct cctv_run *run, struct cctv_groups *groups, int count) {
    groups->count = count;
    groups->starts = cctv_take_zeroed(run, count + 2, sizeof *groups->starts);
    return !run->out_of_memory;
}

static inline void cctv_groups_count(struct cctv_groups *groups, int group) {
    groups->starts[group + 2]++;
}

static inline bool cctv_groups_lay_out(struct cctv_run *run, struct cctv_groups *groups) {
    for (int g = 2, end = groups->count + 2; g < end; g++) {
        groups->starts[g] += groups->starts[g - 1];
    }
    int total = groups->starts[groups->count + 1];
    groups->items = cctv_take(run, total, sizeof *groups->items);
    return cctv_spend(run, groups->count + 4 * (uint64_t)total);
}

static inline void cctv_groups_put(struct cctv_groups *groups, int group, int item) {
    groups->items[groups->starts[group + 1]++] = item;
}

static inline int cctv_groups_size(const struct cctv_groups *groups, int group) {
    return groups->starts[group + 1] - groups->starts[group];
}

static inline int *cctv_groups_items(const struct cctv_groups *groups, int group) {
    return groups->items + groups->starts[group];
}

#endif
