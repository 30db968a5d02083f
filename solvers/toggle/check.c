#include <string.h>

#include "solvers/toggle/toggle.h"

const char *toggle_forbids(const struct toggle_instance *instance, struct entry press) {
    (void)instance;
    return press.value < 1 ? "A press is made at least once." : NULL;
}

bool toggle_check(const struct toggle_instance *instance, const struct list *presses,
                  const struct context *context, struct verdict *verdict) {
    const struct grid *grid = &instance->grid;
    int16_t *board = heap_alloc(context->heap, grid_size(grid), sizeof *board);
    if (!board) {
        return false;
    }
    memcpy(board, grid->cells, grid_size(grid) * sizeof *board);
    for (size_t i = 0; i < presses->count; i++) {
        struct entry press = presses->entries[i];
        int neighbours[4];
        board[press.index] ^= press.value & 1;
        for (int n = grid_neighbours(grid, press.index, neighbours); n-- > 0;) {
            board[neighbours[n]] ^= press.value & 1;
        }
        verdict->answer += press.value;
    }
    for (size_t i = 0; i < grid_size(grid); i++) {
        verdict->missed += board[i] != TOGGLE_OFF;
    }
    verdict->valid = verdict->missed == 0;
    verdict->layer = board;
    return true;
}
