/* How many devices cover each cell of a tile. Plane p holds bit p of all 64 counts, so a device
 * is added or removed in a few steps for each tile.
 */
#ifndef GRIDSOLVE_SOLVERS_COVER_TALLY_H
#define GRIDSOLVE_SOLVERS_COVER_TALLY_H

#include "solvers/cover/sets.h"

enum { TALLY_PLANES = 20 }; /* a plan has fewer than 2^20 devices */

struct tally {
    uint64_t planes[TALLY_PLANES];
    int depth; /* planes from here up are 0 */
};

static inline void tally_add(struct tally *tally, uint64_t cells) {
    int p = 0;
    for (; cells; p++) {
        tally->planes[p] ^= cells;
        cells &= ~tally->planes[p];
    }
    tally->depth = p > tally->depth ? p : tally->depth;
}

static inline void tally_remove(struct tally *tally, uint64_t cells) {
    for (int p = 0; cells; p++) {
        tally->planes[p] ^= cells;
        cells &= tally->planes[p];
    }
}

static inline uint64_t tally_covered(const struct tally *tally) {
    uint64_t cells = 0;
    for (int p = 0; p < tally->depth; p++) {
        cells |= tally->planes[p];
    }
    return cells;
}

/* `tallies` has one for each tile. */
static inline void tallies_add(struct tally *tallies, struct set cells) {
    for (int i = 0; i < cells.count; i++) {
        tally_add(&tallies[cells.chunks[i].word], cells.chunks[i].bits);
    }
}

static inline void tallies_remove(struct tally *tallies, struct set cells) {
    for (int i = 0; i < cells.count; i++) {
        tally_remove(&tallies[cells.chunks[i].word], cells.chunks[i].bits);
    }
}

#endif
