#include "solvers/cover/bound/packing.h"

/* Claims the candidates if none of them is claimed yet. */
static bool claim(uint64_t *claimed, struct set candidates) {
    uint64_t shared = candidates.thinned;
    for (int i = 0; i < candidates.count; i++) {
        shared |= claimed[candidates.chunks[i].word] & candidates.chunks[i].bits;
    }
    for (int i = 0; !shared && i < candidates.count; i++) {
        claimed[candidates.chunks[i].word] |= candidates.chunks[i].bits;
    }
    return !shared;
}

/* The cell that a device stands on if that is wanted, else another that it covers. */
static int cell_for(const struct cover_run *run, int device) {
    int cell = cover_stand(run->problem, device);
    if (run->problem->wanted[cell >> 6] & bit_of(cell)) {
        return cell;
    }
    struct set cells = cover_cells(run, device);
    return cells.count ? cells.chunks[0].word * 64 + lowest_bit(cells.chunks[0].bits) : -1;
}

struct packing packing_find(const struct cover_run *run, const struct cover_plan *plan,
                            uint64_t work) {
    const struct budget *budget = run->context->budget;
    int words = run->problem->blocks * run->problem->variants;
    struct arena_mark mark = run->arena->top;
    uint64_t *claimed = arena_take_zeroed(run->arena, words, sizeof *claimed);
    cover_spend(run, 2 * words);
    uint64_t end = budget->work + work;
    int size = 0;
    int tried = 0;
    int64_t chunks = 0;
    for (; tried < plan->count && budget->work < end && cover_spend(run, 20); tried++) {
        int cell = cell_for(run, plan->devices[tried]);
        if (cell >= 0) {
            uint64_t before = budget->work;
            struct set candidates = cover_candidates(run, cell);
            bool packs = claim(claimed, candidates);
            size += packs;
            end += packs ? (budget->work - before) / 2 : 0;
            chunks += candidates.count;
        }
    }
    arena_release(run->arena, mark);
    return (struct packing){size, tried ? (int)(chunks / tried) : 0};
}
