/* The scores of all choices are the Walsh-Hadamard transform of the weights. There are far fewer
 * terms than choices, so the transform is done in slices that stay in the cache, at about
 * log2(terms) vector operations for each 64 bytes of scores.
 *
 * Slices follow a Gray code, and differ only in the signs of the terms. The last five bits of a
 * slice are never written back: the kernel bounds what they can give, and the rare lane that may
 * reach the threshold is finished here. The order of the reports and the work counted are the same
 * at every vector level.
 */
#include "solvers/linear/walsh.h"

#include <string.h>

#include "solvers/linear/walsh_table.h"

enum { TERM_WORK = 10, REPORT_WORK = 100 };

struct scan {
    struct walsh_table table;
    const struct walsh_kernel *kernel;
    struct walsh_visitor *visitor;
};

/* Each step transforms the lowest bit of the index and moves it to the top. All steps then have
 * the same shape, which compilers turn into vector code. */
static void scan_small(const struct terms *terms, struct walsh_visitor *visitor) {
    int32_t tables[2][1 << (WALSH_MIN_RANK - 1)];
    int size = 1 << terms->rank;
    memset(tables[0], 0, size * sizeof **tables);
    for (int i = 0; i < terms->count; i++) {
        tables[0][terms->items[i].signature] += terms->items[i].weight;
    }
    for (int bit = 0; bit < terms->rank; bit++) {
        const int32_t *restrict from = tables[bit % 2];
        int32_t *restrict to = tables[1 - bit % 2];
        for (int i = 0; i < size / 2; i++) {
            to[i] = from[2 * i] + from[2 * i + 1];
            to[size / 2 + i] = from[2 * i] - from[2 * i + 1];
        }
    }
    const int32_t *scores = tables[terms->rank % 2];
    for (int choice = 0; choice < size; choice++) {
        if (scores[choice] >= visitor->threshold) {
            visitor->visit(visitor, choice, scores[choice]);
        }
    }
}

static uint64_t slice_work(int count, int row_bits) {
    return (uint64_t)count + ((uint64_t)(row_bits - 4) << row_bits) / 2;
}

uint64_t walsh_work(int count, int rank) {
    if (rank < WALSH_MIN_RANK) {
        return (uint64_t)count + ((uint64_t)4 << rank);
    }
    int free_bits = rank - (WALSH_MAX_LANE_BITS - 1);
    int row_bits = walsh_row_bits(count, free_bits);
    return TERM_WORK * (uint64_t)count + (slice_work(count, row_bits) << (free_bits - row_bits));
}

typedef int32_t four __attribute__((vector_size(16)));
typedef uint32_t unsigned_four __attribute__((vector_size(16)));

/* Reads a lane of a block and transforms its two lowest bits. */
static inline __attribute__((always_inline)) void read_lane(const char *lane, int lane_bytes,
                                                            four *fours) {
    UNROLL for (int j = 0; j < WALSH_BLOCK / 4; j++) {
        int32_t v[4];
        UNROLL for (int i = 0; i < 4; i++, lane += WALSH_ROW_BYTES) {
            v[i] = lane_bytes == 1   ? *(const int8_t *)lane
                   : lane_bytes == 2 ? *(const int16_t *)lane
                                     : *(const int32_t *)lane;
        }
        BUTTERFLIES(v, 4, PLUS, MINUS);
        fours[j] = (four){v[0], v[1], v[2], v[3]};
    }
}

/* Reports the high scores in one lane of a block, and returns their number. */
static int finish_lane(const struct scan *scan, uint64_t slice, int block, int lane) {
    const char *rows = scan->table.rows + (size_t)block * WALSH_BLOCK * WALSH_ROW_BYTES;
    struct walsh_visitor *visitor = scan->visitor;
    four fours[WALSH_BLOCK / 4];
    if (scan->table.lane_bytes == 1) {
        read_lane(rows + lane, 1, fours);
    } else if (scan->table.lane_bytes == 2) {
        read_lane(rows + 2 * lane, 2, fours);
    } else {
        read_lane(rows + 4 * lane, 4, fours);
    }
    BUTTERFLIES(fours, WALSH_BLOCK / 4, PLUS, MINUS);
    unsigned_four places = {0};
    UNROLL for (int j = 0; j < WALSH_BLOCK / 4; j++) {
        unsigned_four bits = (unsigned_four){1, 2, 4, 8} << (4 * j);
        places |= bits & (unsigned_four)(fours[j] >= visitor->threshold);
    }
    uint64_t first_row = slice << scan->table.row_bits | (uint64_t)block * WALSH_BLOCK;
    int reports = 0;
    for (uint32_t high = places[0] | places[1] | places[2] | places[3]; high; high &= high - 1) {
        int i = __builtin_ctz(high);
        if (fours[i / 4][i % 4] >= visitor->threshold) {
            visitor->visit(visitor, (first_row + i) << scan->table.lane_bits | lane,
                           fours[i / 4][i % 4]);
            reports++;
        }
    }
    return reports;
}

/* Reports from a filled table, as long as the threshold can be reached. False if the budget
 * stops. */
static bool report_slice(const struct scan *scan, uint64_t slice, struct budget *budget) {
    const struct walsh_table *table = &scan->table;
    int blocks = 1 << (table->row_bits - WALSH_BLOCK_BITS);
    for (int block = 0; block < blocks && scan->visitor->threshold <= table->norm; block++) {
        int threshold = scan->visitor->threshold;
        uint64_t candidates = scan->kernel->screen(table, block, threshold > 0 ? threshold : 0);
        for (; candidates; candidates &= candidates - 1) {
            int lane = __builtin_ctzll(candidates) >> (WALSH_MAX_LANE_BITS - table->lane_bits);
            uint64_t reports = finish_lane(scan, slice, block, lane);
            if (!budget_spend(budget, reports * REPORT_WORK)) {
                return false;
            }
        }
    }
    return budget_spend(budget, slice_work(table->count, table->row_bits));
}

bool walsh_scan(const struct terms *terms, const struct context *context,
                struct walsh_visitor *visitor) {
    if (terms->rank < WALSH_MIN_RANK) {
        scan_small(terms, visitor);
        budget_spend(context->budget, walsh_work(terms->count, terms->rank));
        return true;
    }
    struct scan scan = {.visitor = visitor};
    const struct walsh_table *table = &scan.table;
    if (!walsh_table(terms, context->heap, &scan.table)) {
        return false;
    }
    scan.kernel = walsh_kernel(context->level, table->lane_bytes);
    uint64_t slices = (uint64_t)1 << (terms->rank - table->lane_bits - table->row_bits);
    bool going = budget_spend(context->budget, TERM_WORK * (uint64_t)terms->count);
    for (uint64_t step = 0; going && step < slices && visitor->threshold <= table->norm; step++) {
        if (step > 0) {
            scan.kernel->flip(table, __builtin_ctzll(step));
        }
        scan.kernel->fill(table);
        going = report_slice(&scan, step ^ (step >> 1), context->budget);
    }
    heap_free(context->heap, table->memory);
    return true;
}

struct maximiser {
    struct walsh_visitor visitor;
    struct scored_choice *maximum;
};

static void keep_maximum(struct walsh_visitor *self, uint64_t choice, int score) {
    *((struct maximiser *)self)->maximum = (struct scored_choice){choice, score};
    self->threshold = score + 1;
}

bool walsh_maximise(const struct terms *terms, const struct context *context,
                    struct scored_choice *maximum) {
    struct maximiser maximiser = {{maximum->score + 1, keep_maximum}, maximum};
    return walsh_scan(terms, context, &maximiser.visitor);
}
