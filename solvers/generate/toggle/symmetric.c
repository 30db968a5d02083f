/* Which turns and mirrors the rules allow. Moves are compared by what they do, so it does not
 * matter how they were written or in what order. */
#include "solvers/generate/toggle/designer.h"

static uint64_t mix(uint64_t number) {
    return rng_next(&(struct rng){number});
}

static int image_of(const struct grid *grid, struct symmetry map, int cell) {
    return symmetry_apply(map, cell / grid->cols, cell % grid->cols);
}

static bool keeps_cells(const struct toggle_instance *solved, struct symmetry map) {
    const struct grid *grid = &solved->grid;
    for (int cell = 0; cell < (int)grid_size(grid); cell++) {
        int image = image_of(grid, map, cell);
        if (grid->cells[cell] != grid->cells[image] ||
            toggle_target(solved, (size_t)cell) != toggle_target(solved, (size_t)image)) {
            return false;
        }
    }
    return true;
}

/* A cross is long, and the same every way round, so its middle stands for it. */
static int list_steps(const struct designer *designer, int move) {
    if (!toggle_has_moves(&designer->solved) && toggle_is_cross(&designer->solved)) {
        designer->steps[0] = (struct entry){move, 1};
        return 1;
    }
    return toggle_move_effect(&designer->player, move, designer->steps);
}

/* Sums of hashes are the same in any order. */
static bool keeps_moves(const struct designer *designer, struct symmetry map) {
    uint64_t difference = 0;
    for (int move = 0; move < designer->moves.count; move++) {
        uint64_t effect = 0;
        uint64_t image = 0;
        for (int i = list_steps(designer, designer->moves.items[move]); i-- > 0;) {
            struct entry step = designer->steps[i];
            uint64_t added = (uint64_t)step.value << 32;
            effect += mix(added | (uint32_t)step.index);
            image += mix(added | (uint32_t)image_of(&designer->solved.grid, map, step.index));
        }
        difference += mix(effect) - mix(image);
    }
    return difference == 0;
}

bool designer_is_symmetric(struct designer *designer, int symmetry) {
    if (designer->symmetries[symmetry] == SYMMETRY_UNTESTED) {
        struct symmetry map = symmetry_of(&designer->solved.grid, symmetry);
        bool is_kept = keeps_cells(&designer->solved, map) && keeps_moves(designer, map);
        designer->symmetries[symmetry] = is_kept ? SYMMETRY_KEPT : SYMMETRY_BROKEN;
    }
    return designer->symmetries[symmetry] == SYMMETRY_KEPT;
}
