/* A bound from linear programming, in its dual form. A null vector meets every cross (a cell and
 * its four neighbours) in an even number of cells. Split each cell's weight into five shares, one
 * for each cross that it lies in, and let every cross score its shares as well as an even pattern
 * can: all their sizes, less twice the smallest if an odd number is negative. Whatever the split,
 * no null vector scores more than the sum.
 *
 * A pass moves each cell's shares toward the split at which its five crosses agree about it, with
 * momentum. The passes may round as they like, because the bound is worked out afresh, in exact
 * integers. On a light scramble it rises to meet the answer. A pass costs about 2 units per cell.
 */
#include <stdlib.h>

#include "solvers/toggle/search.h"

enum {
    ARMS = 4,      /* shares for the crosses around the cells above, left, right and below */
    CENTRE = ARMS, /* the share for the cell's own cross is the rest of its weight */
    SHARES = 5,
    HEAVIEST = 4096, /* weights are scaled up to this */
    MOST_SHARE = 5000,
    STEP = 19661,    /* 0.3, in units of 2^-16 */
    FRICTION = 9830, /* 0.15 */
    PASSES_PER_BOUND = 8,
    PATIENCE = 32, /* the passes end once the gap would take more bounds than this to close */
};

/* The arrays have a border of two cells, which no null vector contains. */
struct relaxation {
    int rows;
    int cols;
    int stride;
    int scale;
    int16_t *weights;
    int16_t *shares[SHARES];
    int16_t *speeds[ARMS];
    int toward[SHARES]; /* from a cell to the centre of the cross that has this share */
};

#define INLINE inline __attribute__((always_inline))

static INLINE int16_t smaller(int16_t a, int16_t b) {
    return a < b ? a : b;
}

static INLINE int16_t larger(int16_t a, int16_t b) {
    return a > b ? a : b;
}

/* value * factor / 2^16, rounded down. */
static INLINE int16_t times(int16_t value, int16_t factor) {
    return (int16_t)((value * factor) >> 16);
}

/* How much the rest of a cross prefers each cell of a row to be outside the null vector. */
static INLINE void ask_crosses(const struct relaxation *relax, int at, int share,
                               int16_t *restrict wishes) {
    const int16_t *rest[ARMS];
    for (int i = 0; i < ARMS; i++) {
        int other = i + (i >= share);
        rest[i] = relax->shares[other] + at + relax->toward[share] - relax->toward[other];
    }
    for (int c = 0, cols = relax->cols; c < cols; c++) {
        int16_t size = MOST_SHARE;
        int16_t signs = 0;
        for (int i = 0; i < ARMS; i++) {
            size = smaller(size, larger(rest[i][c], -rest[i][c]));
            signs ^= rest[i][c];
        }
        wishes[c] = signs < 0 ? -size : size;
    }
}

static INLINE void move_row(const struct relaxation *relax, int at) {
    int16_t wishes[SHARES][GRID_MAX_SIDE];
    int16_t mean[GRID_MAX_SIDE];
    int cols = relax->cols;
    int16_t *restrict centre = relax->shares[CENTRE] + at;
    for (int share = 0; share < SHARES; share++) {
        ask_crosses(relax, at, share, wishes[share]);
    }
    for (int c = 0; c < cols; c++) {
        int16_t sum = centre[c] = relax->weights[at + c];
        for (int share = 0; share < SHARES; share++) {
            sum += wishes[share][c];
        }
        mean[c] = times(sum + 2, 65536 / SHARES + 1);
    }
    for (int arm = 0; arm < ARMS; arm++) {
        int16_t *restrict shares = relax->shares[arm] + at;
        int16_t *restrict speeds = relax->speeds[arm] + at;
        for (int c = 0; c < cols; c++) {
            int16_t step = times(mean[c] - wishes[arm][c] - shares[c] + 1, STEP);
            int16_t speed = speeds[c] + step;
            speeds[c] = speed - times(speed + 3, FRICTION);
            shares[c] = larger(-MOST_SHARE, smaller(MOST_SHARE, shares[c] + step + speeds[c]));
            centre[c] -= shares[c];
        }
    }
}

/* What the crosses of a row score, if the shares of the row's cells stand in for their own. */
static INLINE int score_row(const struct relaxation *relax, int at) {
    int sum = 0;
    for (int c = at; c < at + relax->cols; c++) {
        int16_t least = INT16_MAX;
        int16_t signs = 0;
        for (int share = 0; share < SHARES; share++) {
            int16_t own = relax->shares[share][c];
            int16_t member = relax->shares[share][c - relax->toward[share]];
            sum += larger(own, -own);
            least = smaller(least, larger(member, -member));
            signs ^= member;
        }
        sum -= 2 * (int16_t)(least & (signs >> 15));
    }
    return sum;
}

static int row_start(const struct relaxation *relax, int row) {
    return (row + 2) * relax->stride + 2;
}

/* Makes the passes and returns the scaled bound, unless the budget stops. */
static INLINE int64_t improve(const struct relaxation *relax, struct budget *budget) {
    for (int pass = 0; pass < PASSES_PER_BOUND; pass++) {
        for (int r = 0; r < relax->rows && budget_spend(budget, 2 * relax->cols + 50); r++) {
            move_row(relax, row_start(relax, r));
        }
    }
    int64_t bound = 0;
    for (int r = 0; r < relax->rows && budget_spend(budget, relax->cols); r++) {
        bound += score_row(relax, row_start(relax, r));
    }
    return bound;
}

#if CPU_X86
CPU_TARGET_AVX2 static int64_t improve_avx2(const struct relaxation *relax, struct budget *budget) {
    return improve(relax, budget);
}
#endif

static int64_t improve_at(const struct relaxation *relax, const struct means *means) {
#if CPU_X86
    if (means->level >= CPU_AVX2) {
        return improve_avx2(relax, means->budget);
    }
#endif
    return improve(relax, means->budget);
}

/* Shares a row's weights equally. The border gives the crosses of the board a share too large to
 * flip. A cross around a border cell has a share of 0 from it, and so asks nothing of anyone. */
static void start_row(const struct relaxation *relax, const struct fold *fold, int row) {
    int at = row_start(relax, row);
    for (int c = 0; c < relax->cols; c++) {
        int weight = relax->scale * fold->weights[row * fold->cols + c];
        relax->weights[at + c] = weight;
        relax->shares[CENTRE][at + c] = weight - ARMS * (weight / SHARES);
    }
    for (int arm = 0; arm < ARMS; arm++) {
        int16_t *shares = relax->shares[arm] + at;
        for (int c = 0; c < relax->cols; c++) {
            shares[c] = relax->weights[at + c] / SHARES;
            if (row == 0) {
                shares[c - relax->stride] = INT16_MAX;
            }
            if (row == relax->rows - 1) {
                shares[c + relax->stride] = INT16_MAX;
            }
        }
        shares[-1] = shares[relax->cols] = INT16_MAX;
    }
}

static void descend(struct search *search, const struct relaxation *relax) {
    int64_t bound = (int64_t)search->fold.mass * relax->scale;
    for (bool paying = true; paying && !search_over(search);) {
        int64_t before = bound;
        bound = improve_at(relax, &search->means);
        if (!search->means.budget->stopped) {
            search_cap(search, bound / relax->scale);
        }
        paying = (before - bound) * PATIENCE > bound - (int64_t)search->best * relax->scale;
    }
}

static int heaviest_weight(const struct fold *fold) {
    int heaviest = 1;
    for (int i = 0; i < fold->rows * fold->cols; i++) {
        heaviest = abs(fold->weights[i]) > heaviest ? abs(fold->weights[i]) : heaviest;
    }
    return heaviest;
}

bool toggle_relax(struct search *search) {
    if (search_over(search)) {
        return true;
    }
    const struct fold *fold = &search->fold;
    struct budget *budget = search->means.budget;
    int stride = fold->cols + 4;
    size_t size = (size_t)(fold->rows + 4) * stride;
    struct relaxation relax = {
        .rows = fold->rows,
        .cols = fold->cols,
        .stride = stride,
        .scale = HEAVIEST / heaviest_weight(fold),
        .weights = heap_zeroed(search->means.heap, (1 + SHARES + ARMS) * size, sizeof(int16_t)),
        .toward = {-stride, -1, 1, stride, 0},
    };
    if (!relax.weights) {
        return false;
    }
    for (int share = 0; share < SHARES; share++) {
        relax.shares[share] = relax.weights + (1 + share) * size;
    }
    for (int arm = 0; arm < ARMS; arm++) {
        relax.speeds[arm] = relax.weights + (1 + SHARES + arm) * size;
    }
    for (int r = 0; r < fold->rows && budget_spend(budget, 8 * (uint64_t)fold->cols); r++) {
        start_row(&relax, fold, r);
    }
    if (relax.scale > 0) {
        descend(search, &relax);
    }
    heap_free(search->means.heap, relax.weights);
    return true;
}
