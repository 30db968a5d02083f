/* Gathers the cells of a cast by tile, and hands them on as a set. */
#ifndef GRIDSOLVE_SOLVERS_PLACEMENT_COLLECTOR_H
#define GRIDSOLVE_SOLVERS_PLACEMENT_COLLECTOR_H

#include "solvers/core/arena.h"
#include "solvers/cover/sets.h"

struct collector {
    uint64_t *bits; /* for each tile; all 0 between casts */
    int *tiles;     /* those with bits */
    int count;
};

static inline struct collector collector_take(struct arena *arena, struct tiling tiling) {
    struct collector collector = {0};
    collector.bits = arena_take_zeroed(arena, tiling.count, sizeof *collector.bits);
    collector.tiles = arena_take(arena, tiling.count + 1, sizeof *collector.tiles);
    return collector;
}

/* Has no branch, since whether a tile is new is hard to predict. */
static inline void collector_add(struct collector *collector, int tile, uint64_t bits) {
    uint64_t before = collector->bits[tile];
    collector->tiles[collector->count] = tile;
    collector->count += (before == 0) & (bits != 0);
    collector->bits[tile] = before | bits;
}

/* Empties the collector into chunks for one variant, keeping the cells that `mask` has. Returns
 * the number of chunks. There must be room for one for each tile. */
static inline int collector_drain(struct collector *collector, const uint64_t *mask, int variant,
                                  int variants, struct chunk *chunks) {
    int count = 0;
    for (int i = 0; i < collector->count; i++) {
        int tile = collector->tiles[i];
        uint64_t bits = collector->bits[tile] & mask[tile];
        collector->bits[tile] = 0;
        chunks[count] = (struct chunk){bits, tile * variants + variant};
        count += bits != 0;
    }
    collector->count = 0;
    return count;
}

#endif
