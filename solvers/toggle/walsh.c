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
    MOST_LANE_BITS = 6,
    LEAST_TABLE_RANK = 13,
    MOST_BYTE_VARIANCE = 4000, /* beyond it, too many bytes saturate */
    REPORT_WORK = 100,
};

struct scan {
    struct walsh_table table;
    int lane_bytes;
    int lane_bits;
    struct listener *listener;
};

/* Each step transforms the lowest bit of the index and moves it to the top. All steps then have
 * the same shape, which compilers turn into vector code. */
static void scan_small(const struct terms *terms, struct listener *listener) {
    int32_t tables[2][1 << (LEAST_TABLE_RANK - 1)];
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
        if (scores[choice] >= listener->floor) {
            listener->hear(listener, choice, scores[choice]);
        }
    }
}

/* More rows spread the cost of the terms, but need more passes and a slower cache. */
static int row_bits_for(int count, int free_bits) {
    int bits = LEAST_ROW_BITS;
    while (bits < MOST_ROW_BITS && bits < free_bits && count > 1 << bits) {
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
    int free_bits = rank - (MOST_LANE_BITS - 1);
    int row_bits = row_bits_for(count, free_bits);
    return 10 * (uint64_t)count + (slice_work(count, row_bits) << (free_bits - row_bits));
}

/* Pattern 2i covers the lanes that share an odd number of bits with i, and pattern 2i + 1 the
 * others. All but the few for single bits are the sum of two earlier ones. */
static void write_patterns(const struct scan *scan) {
    char(*patterns)[WALSH_ROW_BYTES] = (char(*)[WALSH_ROW_BYTES])scan->table.patterns;
    memset(patterns[0], 0, WALSH_ROW_BYTES);
    for (int known = 1; known < 2 << scan->lane_bits; known *= 2) {
        char added[WALSH_ROW_BYTES];
        for (int i = 0; i < WALSH_ROW_BYTES; i++) {
            added[i] = known == 1 || (i & (known / 2 * scan->lane_bytes)) ? -1 : 0;
        }
        for (int index = 0; index < known; index++) {
            for (int i = 0; i < WALSH_ROW_BYTES; i++) {
                patterns[known + index][i] = patterns[index][i] ^ added[i];
            }
        }
    }
}

static uint32_t slot_of(const struct scan *scan, uint64_t signature) {
    uint32_t row = (signature >> scan->lane_bits) & ((1U << scan->table.row_bits) - 1);
    uint32_t within = row % (WALSH_RADIX * WALSH_BLOCK);
    return row - within + within % WALSH_BLOCK * WALSH_RADIX + within / WALSH_BLOCK;
}

/* A word full of lanes that hold the value. */
static uint32_t repeated(const struct scan *scan, uint32_t value) {
    static const uint32_t ones[] = {[1] = 0x01010101, [2] = 0x00010001, [4] = 1};
    return (value & (UINT32_MAX >> (32 - 8 * scan->lane_bytes))) * ones[scan->lane_bytes];
}

static void sort_terms(const struct scan *scan, const struct terms *terms) {
    const struct walsh_table *table = &scan->table;
    struct walsh_slot *end = table->slots + ((size_t)1 << table->row_bits);
    memset(table->slots, 0, (end - table->slots) * sizeof *end);
    for (int i = 0; i < terms->count; i++) {
        struct walsh_slot *slot = &table->slots[slot_of(scan, terms->items[i].signature)];
        slot->end++;
        slot->sum += terms->items[i].weight;
    }
    uint32_t start = 0;
    for (struct walsh_slot *slot = table->slots; slot < end; slot++) {
        start += slot->end;
        *slot = (struct walsh_slot){start - slot->end, repeated(scan, slot->sum)};
    }
    for (int i = 0; i < terms->count; i++) {
        struct term term = terms->items[i];
        uint32_t at = table->slots[slot_of(scan, term.signature)].end++;
        table->offsets[at] = (term.signature & ((1U << scan->lane_bits) - 1)) * 2 * WALSH_ROW_BYTES;
        table->doubles[at] = repeated(scan, 2 * term.weight);
        table->outers[at] = (uint32_t)(term.signature >> (scan->lane_bits + table->row_bits));
    }
}

/* Returns the one block that holds the table, or NULL. */
static void *build_table(struct scan *scan, const struct terms *terms, struct heap *heap) {
    struct walsh_table *table = &scan->table;
    table->count = terms->count;
    table->row_bits = row_bits_for(terms->count, terms->rank - scan->lane_bits);
    size_t rows = (size_t)1 << table->row_bits;
    size_t patterns = (size_t)2 << scan->lane_bits;
    size_t bytes = (1 + rows + patterns) * WALSH_ROW_BYTES + rows * sizeof *table->slots +
                   3 * sizeof(uint32_t) * terms->count;
    char *block = heap_alloc(heap, bytes, 1);
    if (!block) {
        return NULL;
    }
    table->rows = block + -(uintptr_t)block % WALSH_ROW_BYTES;
    table->patterns = table->rows + rows * WALSH_ROW_BYTES;
    table->slots = (struct walsh_slot *)(table->patterns + patterns * WALSH_ROW_BYTES);
    table->offsets = (uint32_t *)(table->slots + rows);
    table->doubles = table->offsets + terms->count;
    table->outers = table->doubles + terms->count;
    write_patterns(scan);
    sort_terms(scan, terms);
    return block;
}

/* Picks the narrowest lanes that cannot overflow, and returns the sum of the weights' sizes. A
 * row holds only the terms of its own place in a block, and sums are widened to 16 bits. */
static int choose_lanes(struct scan *scan, const struct terms *terms) {
    int by_place[WALSH_BLOCK] = {0};
    int64_t variance = 0;
    for (int i = 0; i < terms->count; i++) {
        struct term term = terms->items[i];
        by_place[(term.signature >> MOST_LANE_BITS) % WALSH_BLOCK] += abs(term.weight);
        variance += (int64_t)term.weight * term.weight;
    }
    int mass = 0;
    bool bytes_fit =
        terms->rank >= MOST_LANE_BITS + LEAST_ROW_BITS && variance <= MOST_BYTE_VARIANCE;
    for (int place = 0; place < WALSH_BLOCK; place++) {
        mass += by_place[place];
        bytes_fit = bytes_fit && by_place[place] <= INT8_MAX;
    }
    scan->lane_bytes = bytes_fit ? 1 : mass <= INT16_MAX ? 2 : 4;
    scan->lane_bits = MOST_LANE_BITS - scan->lane_bytes / 2;
    return mass;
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
    struct listener *listener = scan->listener;
    four fours[WALSH_BLOCK / 4];
    if (scan->lane_bytes == 1) {
        read_lane(rows + lane, 1, fours);
    } else if (scan->lane_bytes == 2) {
        read_lane(rows + 2 * lane, 2, fours);
    } else {
        read_lane(rows + 4 * lane, 4, fours);
    }
    BUTTERFLIES(fours, WALSH_BLOCK / 4, PLUS, MINUS);
    unsigned_four places = {0};
    UNROLL for (int j = 0; j < WALSH_BLOCK / 4; j++) {
        places |= (unsigned_four)(fours[j] >= listener->floor) & (unsigned_four){1, 2, 4, 8}
                                                                     << 4 * j;
    }
    uint64_t first_row = slice << scan->table.row_bits | (uint64_t)block * WALSH_BLOCK;
    int reports = 0;
    for (uint32_t high = places[0] | places[1] | places[2] | places[3]; high; high &= high - 1) {
        int i = __builtin_ctz(high);
        if (fours[i / 4][i % 4] >= listener->floor) {
            listener->hear(listener, (first_row + i) << scan->lane_bits | lane,
                           fours[i / 4][i % 4]);
            reports++;
        }
    }
    return reports;
}

/* Reports from a filled table, until the floor passes `mass`. Returns the work done. */
static uint64_t report_slice(const struct scan *scan, const struct walsh_kernel *kernel,
                             uint64_t slice, int mass) {
    int blocks = 1 << (scan->table.row_bits - WALSH_BLOCK_BITS);
    uint64_t reports = 0;
    for (int block = 0; block < blocks && scan->listener->floor <= mass; block++) {
        int floor = scan->listener->floor;
        uint64_t suspects = kernel->inspect(&scan->table, block, floor > 0 ? floor : 0);
        for (; suspects; suspects &= suspects - 1) {
            int last_byte = __builtin_ctzll(suspects);
            reports += finish_lane(scan, slice, block, last_byte >> (scan->lane_bytes / 2));
        }
    }
    return reports * REPORT_WORK;
}

bool toggle_walsh_scan(const struct terms *terms, const struct means *means,
                       struct listener *listener) {
    if (terms->rank < LEAST_TABLE_RANK) {
        scan_small(terms, listener);
        budget_spend(means->budget, toggle_walsh_work(terms->count, terms->rank));
        return true;
    }
    struct scan scan = {.listener = listener};
    int mass = choose_lanes(&scan, terms);
    void *block = build_table(&scan, terms, means->heap);
    if (!block) {
        return false;
    }
    const struct walsh_kernel *kernel = toggle_walsh_kernel(means->level, scan.lane_bytes);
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
