/* The scores of all choices are the Walsh-Hadamard transform of the weights. There are far fewer
 * terms than choices, so the transform is done in slices that stay in the cache.
 *
 * The bits of a choice select, from the lowest up: a lane in a row of 64 bytes, a row of the
 * table, and the slice. A term's transform across the lanes is one of 32 fixed patterns, so no
 * step ever mixes lanes. Slices follow a Gray code, and differ only in the signs of the terms.
 * The last five bits are not written back: the kernel bounds them, and the rare lane that may
 * reach the floor is finished here. That costs about log2(terms) vector operations for each row.
 *
 * No partial sum exceeds the sum of the weights' sizes, so 16-bit lanes are used only if that
 * fits. The layout, the order of reports and the work counted are the same at every vector level.
 */
#include "solvers/toggle/walsh.h"

#include <stdlib.h>
#include <string.h>

#include "solvers/toggle/walsh_table.h"

enum {
    LEAST_ROW_BITS = WALSH_RADIX_BITS + WALSH_BLOCK_BITS,
    MOST_ROW_BITS = 14,
    NARROW_LANE_BITS = 5,
    LEAST_TABLE_RANK = NARROW_LANE_BITS + LEAST_ROW_BITS,
    PATTERN_BYTES = 2 << WALSH_NEGATE_BIT,
    SUSPECT_WORK = 50,
};

struct scan {
    struct walsh_table table;
    bool narrow;
    int lane_bits;
    struct listener *listener;
};

static inline void transform(int32_t *scores, int size) {
    for (int half = size / 2; half > 0; half /= 2) {
        for (int32_t *low = scores; low < scores + size; low += 2 * half) {
            for (int i = 0; i < half; i++) {
                int32_t difference = low[i] - low[i + half];
                low[i] += low[i + half];
                low[i + half] = difference;
            }
        }
    }
}

static void scan_small(const struct terms *terms, struct listener *listener) {
    int32_t scores[1 << (LEAST_TABLE_RANK - 1)];
    int size = 1 << terms->rank;
    memset(scores, 0, size * sizeof *scores);
    for (int i = 0; i < terms->count; i++) {
        scores[terms->items[i].signature] += terms->items[i].weight;
    }
    transform(scores, size);
    for (int choice = 0; choice < size; choice++) {
        if (scores[choice] >= listener->floor) {
            listener->hear(listener, choice, scores[choice]);
        }
    }
}

/* More rows spread the cost of the terms, but need more passes and a slower cache. */
static int row_bits_for(int count, int free_bits) {
    int bits = LEAST_ROW_BITS;
    while (bits < MOST_ROW_BITS && bits < free_bits && count > 2 << bits) {
        bits++;
    }
    return bits;
}

static uint64_t slice_work(int count, int row_bits) {
    return (uint64_t)count + ((uint64_t)(row_bits - 4) << row_bits) / 2;
}

uint64_t toggle_walsh_work(int count, int rank) {
    if (rank < LEAST_TABLE_RANK) {
        return (uint64_t)count + ((uint64_t)4 << rank);
    }
    int free_bits = rank - NARROW_LANE_BITS;
    int row_bits = row_bits_for(count, free_bits);
    return 10 * (uint64_t)count + (slice_work(count, row_bits) << (free_bits - row_bits));
}

/* Pattern i is -1 in the lanes that share an odd number of bits with i, or an even number from
 * pattern 32 on. Most are the product of two earlier ones, which for +1 and -1 is a ^ b ^ 1. */
static void write_patterns(const struct scan *scan) {
    char(*patterns)[WALSH_ROW_BYTES] = (char(*)[WALSH_ROW_BYTES])scan->table.patterns;
    for (int index = 0; index < PATTERN_BYTES / WALSH_ROW_BYTES; index++) {
        char *restrict row = patterns[index];
        int high = index & (index - 1);
        for (int i = 0; high && i < WALSH_ROW_BYTES; i++) {
            row[i] = patterns[high][i] ^ patterns[index - high][i] ^ patterns[0][i];
        }
        for (int lane = 0; !high && lane < 1 << scan->lane_bits; lane++) {
            int sign = index & (lane | 1 << NARROW_LANE_BITS) ? -1 : 1;
            if (scan->narrow) {
                ((int16_t *)row)[lane] = sign;
            } else {
                ((int32_t *)row)[lane] = sign;
            }
        }
    }
}

static uint32_t slot_of(const struct scan *scan, uint64_t signature) {
    int low_bits = scan->table.row_bits - WALSH_RADIX_BITS;
    uint32_t row = (uint32_t)(signature >> scan->lane_bits);
    return (row & ((1U << low_bits) - 1)) * WALSH_RADIX + (row >> low_bits) % WALSH_RADIX;
}

static void sort_terms(const struct scan *scan, const struct terms *terms) {
    const struct walsh_table *table = &scan->table;
    uint32_t slots = 1U << table->row_bits;
    memset(table->slot_ends, 0, slots * sizeof *table->slot_ends);
    for (int i = 0; i < terms->count; i++) {
        table->slot_ends[slot_of(scan, terms->items[i].signature)]++;
    }
    for (uint32_t slot = 0, start = 0; slot < slots; slot++) {
        start += table->slot_ends[slot];
        table->slot_ends[slot] = start - table->slot_ends[slot];
    }
    for (int i = 0; i < terms->count; i++) {
        struct term term = terms->items[i];
        uint32_t at = table->slot_ends[slot_of(scan, term.signature)]++;
        table->offsets[at] = (term.signature & ((1U << scan->lane_bits) - 1)) * WALSH_ROW_BYTES;
        table->weights[at] = (uint32_t)term.weight;
        if (scan->narrow) {
            table->weights[at] = (uint16_t)term.weight * 0x10001U;
        }
        table->outers[at] = (uint32_t)(term.signature >> (scan->lane_bits + table->row_bits));
    }
}

/* Returns the one block that holds the table, or NULL. */
static void *build_table(struct scan *scan, const struct terms *terms, struct heap *heap) {
    struct walsh_table *table = &scan->table;
    table->count = terms->count;
    table->row_bits = row_bits_for(terms->count, terms->rank - scan->lane_bits);
    size_t rows = (size_t)1 << table->row_bits;
    size_t words = rows + 3 * (size_t)terms->count;
    char *block = heap_alloc(
        heap, (rows + 1) * WALSH_ROW_BYTES + PATTERN_BYTES + words * sizeof(uint32_t), 1);
    if (!block) {
        return NULL;
    }
    table->rows = block + -(uintptr_t)block % WALSH_ROW_BYTES;
    table->patterns = table->rows + rows * WALSH_ROW_BYTES;
    table->slot_ends = (uint32_t *)(table->patterns + PATTERN_BYTES);
    table->offsets = table->slot_ends + rows;
    table->weights = table->offsets + terms->count;
    table->outers = table->weights + terms->count;
    write_patterns(scan);
    sort_terms(scan, terms);
    return block;
}

static void finish_lane(const struct scan *scan, uint64_t slice, int block, int lane) {
    int32_t scores[WALSH_BLOCK];
    const char *row = scan->table.rows + (size_t)block * WALSH_BLOCK * WALSH_ROW_BYTES;
    for (int i = 0; i < WALSH_BLOCK; i++, row += WALSH_ROW_BYTES) {
        scores[i] = scan->narrow ? ((const int16_t *)row)[lane] : ((const int32_t *)row)[lane];
    }
    transform(scores, WALSH_BLOCK);
    uint64_t first_row = slice << scan->table.row_bits | (uint64_t)block * WALSH_BLOCK;
    for (int i = 0; i < WALSH_BLOCK; i++) {
        if (scores[i] >= scan->listener->floor) {
            uint64_t choice = (first_row + i) << scan->lane_bits | (uint64_t)lane;
            scan->listener->hear(scan->listener, choice, scores[i]);
        }
    }
}

/* Reports from a filled table, until the floor passes `mass`. Returns the work done. */
static uint64_t report_slice(const struct scan *scan, const struct walsh_kernel *kernel,
                             uint64_t slice, int mass) {
    int blocks = 1 << (scan->table.row_bits - WALSH_BLOCK_BITS);
    uint64_t work = 0;
    for (int block = 0; block < blocks && scan->listener->floor <= mass; block++) {
        uint64_t suspects = 0;
        int floor = scan->listener->floor;
        block = kernel->find(&scan->table, block, floor > 0 ? floor : 0, &suspects);
        for (; suspects; suspects &= suspects - 1, work += SUSPECT_WORK) {
            finish_lane(scan, slice, block, __builtin_ctzll(suspects) / (scan->narrow ? 2 : 4));
        }
    }
    return work;
}

bool toggle_walsh_scan(const struct terms *terms, const struct means *means,
                       struct listener *listener) {
    if (terms->rank < LEAST_TABLE_RANK) {
        scan_small(terms, listener);
        budget_spend(means->budget, toggle_walsh_work(terms->count, terms->rank));
        return true;
    }
    int mass = 0;
    for (int i = 0; i < terms->count; i++) {
        mass += abs(terms->items[i].weight);
    }
    struct scan scan = {.narrow = mass <= INT16_MAX, .listener = listener};
    scan.lane_bits = scan.narrow ? NARROW_LANE_BITS : NARROW_LANE_BITS - 1;
    void *block = build_table(&scan, terms, means->heap);
    if (!block) {
        return false;
    }
    const struct walsh_kernel *kernel = toggle_walsh_kernel(means->level, scan.narrow);
    uint64_t slices = (uint64_t)1 << (terms->rank - scan.lane_bits - scan.table.row_bits);
    uint64_t work = 10 * (uint64_t)terms->count;
    for (uint64_t step = 0; budget_spend(means->budget, work); step++) {
        if (step == slices || listener->floor > mass) {
            break;
        }
        if (step > 0) {
            kernel->flip(&scan.table, __builtin_ctzll(step));
        }
        kernel->fill(&scan.table);
        work = slice_work(terms->count, scan.table.row_bits) +
               report_slice(&scan, kernel, step ^ (step >> 1), mass);
    }
    heap_free(means->heap, block);
    return true;
}

struct climber {
    struct listener listener;
    struct peak *peak;
};

static void climb(struct listener *self, uint64_t choice, int score) {
    *((struct climber *)self)->peak = (struct peak){choice, score};
    self->floor = score + 1;
}

bool toggle_walsh_peak(const struct terms *terms, const struct means *means, struct peak *peak) {
    struct climber climber = {{peak->score + 1, climb}, peak};
    return toggle_walsh_scan(terms, means, &climber.listener);
}
