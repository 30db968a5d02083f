/* A board has 2^nullity solutions. Give each cell its signature, the set of null vectors that
 * contain it: one Walsh-Hadamard transform of the signatures then weighs every solution. */
#include "solvers/toggle/toggle.h"

#include "solvers/toggle/chase.h"

enum { MOST_SEARCHED = 20 };

static void tally_signatures(const struct chase *chase, const uint8_t *marks, int32_t *table) {
    uint32_t rows[2][GRID_MAX_SIDE + 2] = {0};
    struct bits null = chase->generator;
    for (int i = 0; i < chase->nullity; i++, toggle_chase_next_null(chase, &null)) {
        for (int c = 0; c < chase->cols; c++) {
            rows[0][c + 1] |= (uint32_t)bits_get(null.word, c) << i;
        }
    }
    for (int r = 0; r < chase->rows; r++) {
        const uint32_t *here = rows[r % 2];
        for (int c = 1; c <= chase->cols; c++) {
            table[here[c]] += *marks++ ? -1 : 1;
            rows[1 - r % 2][c] ^= here[c - 1] ^ here[c] ^ here[c + 1];
        }
    }
}

static bool choose(const struct chase *chase, const uint8_t *marks, struct heap *heap,
                   struct bits *choice) {
    size_t size = (size_t)1 << chase->nullity;
    int32_t *table = heap_zeroed(heap, size, sizeof *table);
    if (!table) {
        return false;
    }
    tally_signatures(chase, marks, table);
    for (size_t half = 1; half < size; half *= 2) {
        for (size_t i = 0; i < size; i = (i + half + 1) & ~half) {
            int32_t difference = table[i] - table[i + half];
            table[i] += table[i + half];
            table[i + half] = difference;
        }
    }
    for (size_t i = 0; i < size; i++) {
        choice->word[0] = table[i] > table[choice->word[0]] ? i : choice->word[0];
    }
    return true;
}

bool toggle_solve(const struct grid *grid, struct budget *budget, struct heap *heap,
                  struct result *result) {
    struct chase chase;
    uint8_t *marks = heap_alloc(heap, grid_size(grid), 1);
    if (!marks || !toggle_chase(grid, heap, &chase)) {
        return false;
    }
    budget_spend(budget, grid_size(grid));
    *result = (struct result){RESULT_NO_SOLUTION, 0, chase.nullity, marks};
    if (!chase.solvable) {
        toggle_chase_conflict(&chase, marks);
        return true;
    }
    result->answer = toggle_chase_presses(&chase, NULL, marks);
    if (chase.nullity > MOST_SEARCHED) {
        return true;
    }
    struct bits choice = {0};
    if (chase.nullity > 0) {
        if (!choose(&chase, marks, heap, &choice)) {
            return false;
        }
        result->answer = toggle_chase_presses(&chase, &choice, marks);
    }
    result->lower_bound = result->answer;
    return true;
}
