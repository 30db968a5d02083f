/* A bound from cutting the fold into diamonds and letting each score as well as it can alone.
 *
 * A cell is determined by the cross above it if the rest of that cross lies in the same tile, and
 * is free otherwise. Every null vector obeys those crosses, so no null vector scores more on the
 * tile than the best pattern of its free cells, which one scan finds. Of all shapes, a diamond has
 * the most cells for its free ones: about (rank + 2)^2 / 8.
 */
#include <stdlib.h>

#include "solvers/toggle/search.h"

enum { MOST_SIDE = TILES_MAX_RANK / 2 + 2, OUTSIDE = -1, TILE_WORK = 4000 };

/* The cells with `sum` <= row + col < `sum` + `sums`, and likewise for row - col. */
struct tile {
    int sum;
    int difference;
    int sums;
    int differences;
};

static int64_t signature_at(int64_t (*signatures)[MOST_SIDE + 4], int u, int v) {
    return signatures[u + 2][v + 2];
}

/* Walks the tile in reading order. In its own coordinates u and v, a step down adds 1 to both,
 * and a step to the right adds 1 to u and takes 1 from v. */
static void tile_terms(const struct fold *fold, struct tile tile, struct terms *terms) {
    int64_t signatures[MOST_SIDE + 4][MOST_SIDE + 4];
    terms->count = terms->rank = 0;
    for (int u = -2; u < tile.sums; u++) {
        for (int v = -2; v < tile.differences; v++) {
            int twice_row = tile.sum + u + tile.difference + v;
            if (twice_row % 2) {
                continue;
            }
            int r = twice_row / 2;
            int c = tile.sum + u - r;
            int64_t *signature = &signatures[u + 2][v + 2];
            if (r < 0 || c < 0 || r >= fold->rows || c >= fold->cols) {
                *signature = 0;
                continue;
            }
            if (u < 0 || v < 0) {
                *signature = OUTSIDE;
                continue;
            }
            const int64_t cross[] = {
                signature_at(signatures, u - 1, v - 1), signature_at(signatures, u - 2, v - 2),
                signature_at(signatures, u - 2, v), signature_at(signatures, u, v - 2)};
            bool determined = r > 0 && (cross[0] | cross[1] | cross[2] | cross[3]) != OUTSIDE;
            *signature = determined ? cross[0] ^ cross[1] ^ cross[2] ^ cross[3]
                                    : (int64_t)1 << terms->rank++;
            terms->items[terms->count++] =
                (struct term){*signature, fold->weights[r * fold->cols + c]};
        }
    }
}

static int mass_of(const struct terms *terms) {
    int mass = 0;
    for (int i = 0; i < terms->count; i++) {
        mass += abs(terms->items[i].weight);
    }
    return mass;
}

int toggle_tiles_rank(const struct fold *fold, uint64_t work) {
    int rank = TILES_MAX_RANK;
    for (; rank > 0; rank--) {
        int cells = (rank + 2) * (rank + 2) / 8;
        uint64_t tiles = (uint64_t)fold->rows * fold->cols / cells + 1;
        if (tiles * (toggle_walsh_work(cells, rank) + TILE_WORK) <= work) {
            break;
        }
    }
    return rank;
}

bool toggle_tiles(struct search *search, int rank) {
    const struct fold *fold = &search->fold;
    struct term items[MOST_SIDE * MOST_SIDE];
    struct terms terms = {.items = items};
    struct tile tile = {.sums = rank / 2 + 1, .differences = rank - rank / 2 + 1};
    int bound = fold->mass;
    for (tile.sum = 0; tile.sum < fold->rows + fold->cols && !search_over(search);
         tile.sum += tile.sums) {
        for (tile.difference = -fold->cols; tile.difference < fold->rows;
             tile.difference += tile.differences) {
            struct peak peak = {.score = -1};
            tile_terms(fold, tile, &terms);
            if (terms.count == 0) {
                continue;
            }
            if (!toggle_walsh_peak(&terms, &search->means, &peak)) {
                return false;
            }
            if (!budget_spend(search->means.budget, TILE_WORK)) {
                return true;
            }
            bound -= mass_of(&terms) - peak.score;
            search_cap(search, bound);
        }
    }
    return true;
}
