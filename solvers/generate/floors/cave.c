/* A cave, by a cellular automaton: noise is smoothed by a majority vote of each 3x3 block, and then
 * a tunnel joins each pocket to the rest. */
#include <string.h>

#include "solvers/generate/floors/site.h"

enum { SMOOTHINGS = 4, MAJORITY = 5, REACHED = 2 };

#define ROCK_SHARE 0.45

/* A copy of the site with a border of one cell, so that every cell has eight neighbours. */
struct cave {
    int rows;
    int cols;
    int stride;
    uint8_t *cells;
    uint8_t *before;
    int *stack;
};

static int cell_at(const struct cave *cave, int row, int col) {
    return (row + 1) * cave->stride + col + 1;
}

static size_t cave_size(const struct cave *cave) {
    return (size_t)(cave->rows + 2) * (size_t)cave->stride;
}

static void smooth(const struct cave *cave) {
    memcpy(cave->before, cave->cells, cave_size(cave));
    for (int row = 0; row < cave->rows; row++) {
        uint8_t *cells = cave->cells + cell_at(cave, row, 0);
        const uint8_t *here = cave->before + cell_at(cave, row, 0);
        const uint8_t *up = here - cave->stride;
        const uint8_t *down = here + cave->stride;
        for (int col = 0; col < cave->cols; col++) {
            int rock = up[col - 1] + up[col] + up[col + 1] + here[col - 1] + here[col] +
                       here[col + 1] + down[col - 1] + down[col] + down[col + 1];
            cells[col] = rock >= MAJORITY;
        }
    }
}

static void fill_border(const struct cave *cave, uint8_t value) {
    memset(cave->cells, value, (size_t)cave->stride);
    memset(cave->cells + cell_at(cave, cave->rows, -1), value, (size_t)cave->stride);
    for (int row = 0; row < cave->rows; row++) {
        cave->cells[cell_at(cave, row, -1)] = value;
        cave->cells[cell_at(cave, row, cave->cols)] = value;
    }
}

static void flood(const struct cave *cave, int start) {
    const int steps[] = {-cave->stride, -1, 1, cave->stride};
    int count = 0;
    cave->cells[start] = REACHED;
    cave->stack[count++] = start;
    while (count > 0) {
        int cell = cave->stack[--count];
        for (int s = 0; s < 4; s++) {
            if (cave->cells[cell + steps[s]] == SITE_OPEN) {
                cave->cells[cell + steps[s]] = REACHED;
                cave->stack[count++] = cell + steps[s];
            }
        }
    }
}

/* Staggers toward the middle, which has been reached, until it breaks through. */
static void dig(const struct cave *cave, int row, int col, struct rng *rng) {
    while (cave->cells[cell_at(cave, row, col)] != REACHED) {
        cave->cells[cell_at(cave, row, col)] = SITE_OPEN;
        int down = cave->rows / 2 - row;
        int right = cave->cols / 2 - col;
        if (right == 0 || (down != 0 && rng_chance(rng, 0.5))) {
            row += down > 0 ? 1 : -1;
        } else {
            col += right > 0 ? 1 : -1;
        }
    }
}

static void connect_pockets(const struct cave *cave, struct rng *rng) {
    flood(cave, cell_at(cave, cave->rows / 2, cave->cols / 2));
    for (int row = 0; row < cave->rows; row++) {
        for (int col = 0; col < cave->cols; col++) {
            if (cave->cells[cell_at(cave, row, col)] == SITE_OPEN) {
                dig(cave, row, col, rng);
                flood(cave, cell_at(cave, row, col));
            }
        }
    }
}

static void grow(const struct cave *cave, struct rng *rng) {
    /* Rock beyond the edge rounds a cave off, but would close a small one. */
    bool is_small = cave->rows < 4 * SMOOTHINGS || cave->cols < 4 * SMOOTHINGS;
    for (size_t cell = 0; cell < cave_size(cave); cell++) {
        cave->cells[cell] = rng_chance(rng, ROCK_SHARE);
    }
    if (!is_small) {
        fill_border(cave, SITE_WALL);
    }
    for (int pass = 0; pass < (is_small ? 1 : SMOOTHINGS); pass++) {
        smooth(cave);
    }
    fill_border(cave, SITE_WALL);
}

bool site_draw_cave(struct site site, struct rng *rng, struct heap *heap) {
    struct cave cave = {.rows = site.rows, .cols = site.cols, .stride = site.cols + 2};
    cave.cells = heap_alloc(heap, cave_size(&cave), 1);
    cave.before = heap_alloc(heap, cave_size(&cave), 1);
    cave.stack = heap_alloc(heap, cave_size(&cave), sizeof *cave.stack);
    if (!cave.cells || !cave.before || !cave.stack) {
        return false;
    }
    grow(&cave, rng);
    connect_pockets(&cave, rng);
    for (int row = 0; row < site.rows; row++) {
        for (int col = 0; col < site.cols; col++) {
            bool is_rock = cave.cells[cell_at(&cave, row, col)] == SITE_WALL;
            *site_at(site, row, col) = is_rock ? SITE_WALL : SITE_OPEN;
        }
    }
    heap_free(heap, cave.stack);
    heap_free(heap, cave.before);
    heap_free(heap, cave.cells);
    return true;
}
