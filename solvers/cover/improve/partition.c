#include "solvers/cover/improve/partition.h"

enum { WORK_PER_SPOT = 10, MOST_BATCHES = 64 };

struct spot {
    int16_t row;
    int16_t col;
    int candidate;
};

struct box {
    int top, left, bottom, right;
};

struct cutter {
    const struct cover_run *run;
    struct rng *rng;
    struct spot *spots;
    uint64_t *batches; /* for each tile: those with a window on or near it */
    struct partition *partition;
};

static struct box box_of(const struct spot *spots, int count) {
    struct box box = {INT16_MAX, INT16_MAX, 0, 0};
    for (int i = 0; i < count; i++) {
        box.top = spots[i].row < box.top ? spots[i].row : box.top;
        box.left = spots[i].col < box.left ? spots[i].col : box.left;
        box.bottom = spots[i].row > box.bottom ? spots[i].row : box.bottom;
        box.right = spots[i].col > box.right ? spots[i].col : box.right;
    }
    return box;
}

/* Quickselect: moves the `rank` spots that are least along (down, right) to the front. */
static void select_along(struct spot *spots, int count, int rank, int down, int right,
                         struct rng *rng) {
    for (int low = 0, high = count - 1; low < high;) {
        struct spot middle = spots[low + rng_below(rng, high - low + 1)];
        int pivot = middle.row * down + middle.col * right;
        int i = low;
        int j = high;
        while (i <= j) {
            while (spots[i].row * down + spots[i].col * right < pivot) {
                i++;
            }
            while (spots[j].row * down + spots[j].col * right > pivot) {
                j--;
            }
            if (i <= j) {
                struct spot held = spots[i];
                spots[i++] = spots[j];
                spots[j--] = held;
            }
        }
        low = rank >= i ? i : low;
        high = rank <= j ? j : rank < i ? low : high;
    }
}

/* Returns the batches on the tiles of a box, and adds `batch` to them. */
static uint64_t visit_box(const struct cutter *cutter, struct box box, int margin, uint64_t batch) {
    struct tiling tiling = cutter->run->problem->tiling;
    int rows = (tiling.count >> tiling.shift) - 2;
    int cols = (1 << tiling.shift) - 2;
    uint64_t found = 0;
    for (int r = box.top > margin ? (box.top - margin) / 8 : 0;
         r < rows && r <= (box.bottom + margin) / 8; r++) {
        for (int c = box.left > margin ? (box.left - margin) / 8 : 0;
             c < cols && c <= (box.right + margin) / 8; c++) {
            found |= cutter->batches[tiling_tile(tiling, 8 * r, 8 * c)];
            cutter->batches[tiling_tile(tiling, 8 * r, 8 * c)] |= batch;
        }
    }
    return found;
}

/* A window joins the first batch that has none within half its width. */
static void add_part(struct cutter *cutter, int first, int count, struct box box) {
    struct partition *partition = cutter->partition;
    int margin = (box.bottom - box.top + box.right - box.left) / 4;
    uint64_t free = ~visit_box(cutter, box, margin, 0);
    int batch = free ? lowest_bit(free) : MOST_BATCHES - 1;
    visit_box(cutter, box, 0, bit_of(batch));
    if (VECTOR_RESERVE(cutter->run->arena, &partition->parts, 1)) {
        partition->parts.items[partition->parts.count++] = (struct part){first, count, batch};
        partition->batches = batch < partition->batches ? partition->batches : batch + 1;
    }
}

/* Cuts across the longer side, more or less, and at a slant. */
static void cut(struct cutter *cutter, int first, int count, int parts) {
    struct rng *rng = cutter->rng;
    struct box box = box_of(cutter->spots + first, count);
    if (!cover_spend(cutter->run, WORK_PER_SPOT * count)) {
        return;
    }
    if (parts == 1 || count == 1) {
        add_part(cutter, first, count, box);
        return;
    }
    int front_parts = (parts + 1) / 3 + (int)rng_below(rng, parts / 3 + 1);
    int share = count / parts;
    int rank = (int)((int64_t)count * front_parts / parts) + (int)rng_below(rng, share / 2 + 1) -
               share / 4;
    rank = rank < 1 ? 1 : rank < count ? rank : count - 1;
    bool tall = (box.bottom - box.top) * (6 + (int)rng_below(rng, 5)) > (box.right - box.left) * 8;
    int across = rng_below(rng, 2) ? 16 : -16;
    int slant = (int)rng_below(rng, 13) - 6;
    select_along(cutter->spots + first, count, rank, tall ? across : slant, tall ? slant : across,
                 rng);
    cut(cutter, first, rank, front_parts);
    cut(cutter, first + rank, count - rank, parts - front_parts);
}

bool partition_plan(const struct cover_run *run, const struct cover_plan *plan, int size,
                    struct rng *rng, struct partition *partition) {
    struct tiling tiling = run->problem->tiling;
    struct cutter cutter = {run, rng, .partition = partition};
    cutter.spots = arena_take(run->arena, plan->count, sizeof *cutter.spots);
    cutter.batches = arena_take_zeroed(run->arena, tiling.count, sizeof *cutter.batches);
    if (!cover_spend(run, 4 * tiling.count + WORK_PER_SPOT * plan->count)) {
        return false;
    }
    for (int d = 0; d < plan->count; d++) {
        int cell = cover_stand(run->problem, plan->devices[d]);
        cutter.spots[d] =
            (struct spot){tiling_row(tiling, cell), tiling_col(tiling, cell), plan->devices[d]};
    }
    cut(&cutter, 0, plan->count, (plan->count + size - 1) / size);
    for (int d = 0; d < plan->count; d++) {
        plan->devices[d] = cutter.spots[d].candidate;
    }
    return cover_spend(run, 0);
}
