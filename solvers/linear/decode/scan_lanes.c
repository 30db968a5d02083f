/* Scores a block of choices at a time: 64 if the costs fit in 16 bits, and else 32.
 *
 * The digits of a choice are inner, middle or outer. For each term and each value that the other
 * digits may give it, a pattern holds its costs for all the inner digits. With the outer digits
 * fixed, the patterns are added into a table by their terms' middle factors and by that value. A
 * transform like Walsh's then turns the factors into residues, one middle digit at a time. It needs
 * only additions, because the table has every value.
 */
#include <string.h>

#include "solvers/linear/decode/blocks.h"
#include "solvers/linear/decode/scan.h"
#include "solvers/linear/scratch.h"

enum {
    MAX_INNER = 256,
    MAX_TABLE = 8192,
    MAX_PATTERNS = 1 << 18,
    CACHED_PATTERNS = 1 << 16,
};

static const uint64_t MAX_OUTER = (uint64_t)1 << 36;

/* Each range of digits has so many choices. */
struct layout {
    int first_middle;
    int first_outer;
    int inner;
    int middle;
    uint64_t outer;
    int lanes;     /* in a block */
    int blocks;    /* that the inner choices take */
    uint64_t work; /* for one outer choice */
};

struct tables {
    struct layout layout;
    uint64_t slice_size; /* in outer choices */

    int *group_starts;      /* a group for each set of middle factors */
    int *terms;             /* by group: the order of the next two */
    union block *patterns;  /* by block, term and value */
    uint8_t *outer_factors; /* by digit and term */
};

static int64_t highest_sum(const struct code *code) {
    int64_t sum = 0;
    for (int term = 0; term < code_length(code); term++) {
        int32_t most = 0;
        for (int value = 0; value < code->ring->modulus; value++) {
            most = code_costs(code, term)[value] > most ? code_costs(code, term)[value] : most;
        }
        sum += most;
    }
    return sum;
}

static struct layout lay_out(const struct code *code) {
    struct layout layout = {.inner = 1, .middle = 1, .outer = 1};
    uint64_t rows = (uint64_t)code_length(code) * code->ring->modulus;
    layout.lanes = highest_sum(code) <= UINT16_MAX ? BLOCK_NARROW_LANES : BLOCK_WIDE_LANES;
    int most_inner =
        rows * (MAX_INNER / layout.lanes) <= CACHED_PATTERNS ? MAX_INNER : layout.lanes;
    int digit = 0;
    for (; digit < code_rank(code) && layout.inner * code->orders[digit] <= most_inner; digit++) {
        layout.inner *= code->orders[digit];
    }
    layout.first_middle = digit;
    /* For each middle choice: the additions of the transform, and the share of the patterns. */
    uint64_t additions = 0;
    for (; digit < code_rank(code); digit++) {
        int wider = layout.middle * code->orders[digit];
        uint64_t more = (uint64_t)code->orders[digit] * (additions ? code->ring->modulus : 1);
        if (wider * code->ring->modulus > MAX_TABLE || more + rows / wider > rows / layout.middle) {
            break;
        }
        layout.middle = wider;
        additions += more;
    }
    layout.first_outer = digit;
    for (; digit < code_rank(code) && layout.outer <= MAX_OUTER; digit++) {
        layout.outer *= code->orders[digit];
    }
    layout.blocks = (layout.inner + layout.lanes - 1) / layout.lanes;
    layout.work = rows / 2 + layout.blocks * (rows + layout.middle * (additions + 8));
    return layout;
}

uint64_t scan_lanes_work(const struct code *code) {
    uint64_t rows = (uint64_t)code_length(code) * code->ring->modulus;
    if (rows > MAX_PATTERNS) {
        return DECODE_TOO_MUCH_WORK;
    }
    struct layout layout = lay_out(code);
    return layout.outer > MAX_OUTER
               ? DECODE_TOO_MUCH_WORK
               : rows * layout.blocks * layout.lanes + layout.outer * layout.work;
}

static void spell(const struct code *code, uint64_t number, int first, int end, uint8_t *choice) {
    for (int digit = first; digit < end; number /= code->orders[digit++]) {
        choice[digit] = number % code->orders[digit];
    }
}

static void spread_factors(const struct code *code, int term, uint8_t *factors) {
    SPARSE_ROW(at, &code->signatures, term) {
        factors[element_col(*at)] = element_factor(*at);
    }
}

/* A term's value for each choice of the digits before `end`. */
static void list_values(const struct code *code, const uint8_t *factors, int end, uint8_t *values) {
    values[0] = 0;
    for (int digit = 0, size = 1; digit < end; size *= code->orders[digit++]) {
        for (int i = size; i < size * code->orders[digit]; i++) {
            values[i] = ring_sum(code->ring, values[i - size], factors[digit]);
        }
    }
}

static uint8_t *outer_factors(const struct code *code, const struct tables *tables, int digit) {
    return tables->outer_factors + (size_t)(digit - tables->layout.first_outer) * code_length(code);
}

static void write_pattern(const int32_t *costs, const uint8_t *values, int lanes,
                          union block *pattern) {
    for (int lane = 0; lane < lanes; lane++) {
        if (lanes == BLOCK_NARROW_LANES) {
            pattern->narrow[lane] = costs[values[lane]];
        } else {
            pattern->wide[lane] = costs[values[lane]];
        }
    }
}

/* The lanes past the last inner choice repeat the first, and so never win. */
static void write_term(const struct code *code, const struct tables *tables, int place) {
    int term = tables->terms[place];
    const struct layout *layout = &tables->layout;
    int modulus = code->ring->modulus;
    uint8_t values[MAX_INNER] = {0};
    int32_t twice[2 * RING_MAX_MODULUS] = {0};
    uint8_t factors[SCAN_MAX_RANK] = {0};
    spread_factors(code, term, factors);
    for (int digit = layout->first_outer; digit < code_rank(code); digit++) {
        outer_factors(code, tables, digit)[place] = factors[digit];
    }
    list_values(code, factors, layout->first_middle, values);
    memcpy(twice, code_costs(code, term), modulus * sizeof *twice);
    memcpy(twice + modulus, twice, modulus * sizeof *twice);
    for (int block = 0; block < layout->blocks; block++) {
        union block *patterns =
            tables->patterns + ((size_t)block * code_length(code) + place) * modulus;
        for (int value = 0; value < modulus; value++) {
            write_pattern(twice + value, values + block * layout->lanes, layout->lanes,
                          &patterns[value]);
        }
    }
}

/* The middle factors as the digits of a number. Each is a multiple of modulus / order. */
static int group_of(const struct code *code, const struct layout *layout, int term) {
    uint8_t factors[SCAN_MAX_RANK] = {0};
    spread_factors(code, term, factors);
    int group = 0;
    for (int digit = layout->first_outer; digit-- > layout->first_middle;) {
        int order = code->orders[digit];
        group = group * order + factors[digit] * order / code->ring->modulus;
    }
    return group;
}

static void group_terms(const struct code *code, const struct tables *tables) {
    int *cursors = tables->group_starts + 1;
    for (int term = 0; term < code_length(code); term++) {
        cursors[group_of(code, &tables->layout, term) + 1]++;
    }
    for (int group = 1; group < tables->layout.middle; group++) {
        cursors[group] += cursors[group - 1];
    }
    for (int term = 0; term < code_length(code); term++) {
        tables->terms[cursors[group_of(code, &tables->layout, term)]++] = term;
    }
}

/* The state of one slice. */
struct pass {
    const struct code *code;
    const struct tables *tables;
    const struct block_kernels *kernels;
    struct scan_find *find;
    uint8_t choice[SCAN_MAX_RANK]; /* 0 but for the outer digits */
    uint8_t *offsets;              /* what those give each term */
    uint32_t *picks;               /* of patterns: by value, then as the terms are grouped */
    union block *sums;             /* room for two tables, each by group and value */
};

static void offer_block(const struct pass *pass, const union block *sums, int block, int middle) {
    const struct layout *layout = &pass->tables->layout;
    bool narrow = layout->lanes == BLOCK_NARROW_LANES;
    uint32_t least = (narrow ? pass->kernels->least_narrow : pass->kernels->least_wide)(sums);
    if (pass->code->base + least >= pass->find->cost) {
        return;
    }
    int lane = 0;
    while ((narrow ? sums->narrow[lane] : sums->wide[lane]) != least) {
        lane++;
    }
    uint8_t *choice = pass->find->choice;
    pass->find->cost = pass->code->base + least;
    memcpy(choice, pass->choice, code_rank(pass->code));
    spell(pass->code, block * layout->lanes + lane, 0, layout->first_middle, choice);
    spell(pass->code, middle, layout->first_middle, layout->first_outer, choice);
}

static void fill_table(const struct pass *pass, int block) {
    const struct tables *tables = pass->tables;
    const int modulus = pass->code->ring->modulus;
    const int length = code_length(pass->code);
    const union block *patterns = tables->patterns + (size_t)block * length * modulus;
    for (int group = 0; group < tables->layout.middle; group++) {
        const int *starts = &tables->group_starts[group];
        pass->kernels->add(patterns, pass->picks + starts[0], length, starts[1] - starts[0],
                           &pass->sums[group * modulus], modulus);
    }
}

/* Takes the lowest digit of the groups from a factor to a residue, and moves it to the top. After
 * the last digit, only the value 0 is of use. */
static void transform_digit(const struct pass *pass, int digit, const union block *from,
                            union block *to) {
    const struct ring *ring = pass->code->ring;
    const struct layout *layout = &pass->tables->layout;
    const int order = pass->code->orders[digit];
    const int rest = layout->middle / order;
    const int values = digit + 1 < layout->first_outer ? ring->modulus : 1;
    uint32_t picks[RING_MAX_MODULUS][RING_MAX_MODULUS][RING_MAX_MODULUS];
    for (int residue = 0; residue < order; residue++) {
        for (int factor = 0; factor < order; factor++) {
            int added = ring->product[factor * (ring->modulus / order)][residue];
            for (int value = 0; value < values; value++) {
                picks[residue][value][factor] =
                    factor * ring->modulus + ring_sum(ring, value, added);
            }
        }
    }
    for (int others = 0; others < rest; others++, from += order * ring->modulus) {
        for (int residue = 0; residue < order; residue++) {
            pass->kernels->add(from, picks[residue][0], RING_MAX_MODULUS, order,
                               to + (residue * rest + others) * ring->modulus, values);
        }
    }
}

static void scan_block(const struct pass *pass, int block) {
    const struct layout *layout = &pass->tables->layout;
    const int modulus = pass->code->ring->modulus;
    union block *table = pass->sums;
    fill_table(pass, block);
    for (int digit = layout->first_middle; digit < layout->first_outer; digit++) {
        union block *next = table == pass->sums ? table + layout->middle * modulus : pass->sums;
        transform_digit(pass, digit, table, next);
        table = next;
    }
    for (int middle = 0; middle < layout->middle; middle++) {
        offer_block(pass, &table[middle * modulus], block, middle);
    }
}

/* Adds 1 to an outer digit. At its order, that has brought each offset back to where it began. */
static void step_digit(struct pass *pass, int digit) {
    const uint8_t *restrict factors = outer_factors(pass->code, pass->tables, digit);
    uint8_t *restrict offsets = pass->offsets;
    const uint8_t modulus = pass->code->ring->modulus;
    for (int i = 0, length = code_length(pass->code); i < length; i++) {
        uint8_t sum = offsets[i] + factors[i];
        offsets[i] = sum < modulus ? sum : sum - modulus;
    }
    pass->choice[digit] = (pass->choice[digit] + 1) % pass->code->orders[digit];
}

static void scan_outer(struct pass *pass, uint64_t outer) {
    const struct layout *layout = &pass->tables->layout;
    const int length = code_length(pass->code);
    const uint8_t modulus = pass->code->ring->modulus;
    uint8_t wanted[SCAN_MAX_RANK];
    spell(pass->code, outer, layout->first_outer, code_rank(pass->code), wanted);
    for (int digit = layout->first_outer; digit < code_rank(pass->code); digit++) {
        while (pass->choice[digit] != wanted[digit]) {
            step_digit(pass, digit);
        }
    }
    for (uint8_t value = 0; value < modulus; value++) {
        const uint8_t *restrict offsets = pass->offsets;
        uint32_t *restrict picks = pass->picks + value * length;
        for (int i = 0; i < length; i++) {
            uint8_t sum = offsets[i] + value;
            picks[i] = i * modulus + (uint8_t)(sum < modulus ? sum : sum - modulus);
        }
    }
    for (int block = 0; block < layout->blocks; block++) {
        scan_block(pass, block);
    }
}

/* Blocks that start at a cache line are added much faster. */
static union block *take_blocks(struct heap *heap, size_t count) {
    char *memory = heap_alloc(heap, count + 1, sizeof(union block));
    return memory ? (union block *)(memory + -(uintptr_t)memory % sizeof(union block)) : NULL;
}

static bool scan_slice(const struct scanner *scanner, uint64_t slice, const struct context *context,
                       struct scan_find *find) {
    const struct tables *tables = scanner->tables;
    size_t modulus = scanner->code->ring->modulus;
    struct scratch scratch;
    struct heap *heap = scratch_open(&scratch, context)->heap;
    struct pass pass = {
        .code = scanner->code,
        .tables = tables,
        .kernels = block_kernels(context->level),
        .find = find,
        .offsets = heap_zeroed(heap, code_length(scanner->code), 1),
        .picks = heap_alloc(heap, modulus * code_length(scanner->code), sizeof(uint32_t)),
        .sums = take_blocks(heap, 2 * modulus * tables->layout.middle),
    };
    bool going = pass.offsets && pass.picks && pass.sums;
    for (uint64_t i = 0, outer = slice * tables->slice_size;
         going && i < tables->slice_size && outer < tables->layout.outer; i++, outer++) {
        scan_outer(&pass, outer);
        going = budget_spend(context->budget, tables->layout.work);
    }
    return scratch_close(&scratch, going);
}

bool scan_lanes_start(const struct code *code, const struct context *context,
                      struct scanner *scanner) {
    struct heap *heap = context->heap;
    struct tables *tables = heap_alloc(heap, 1, sizeof *tables);
    if (!tables) {
        return false;
    }
    const struct layout layout = lay_out(code);
    size_t term_blocks = (size_t)layout.blocks * code->ring->modulus;
    *tables = (struct tables){
        .layout = layout,
        .slice_size = SCAN_SLICE_WORK / layout.work + 1,
        .patterns = take_blocks(heap, term_blocks * code_length(code)),
        .outer_factors = heap_alloc(heap, code_rank(code) - layout.first_outer, code_length(code)),
        .group_starts = heap_zeroed(heap, layout.middle + 2, sizeof(int)),
        .terms = heap_alloc(heap, code_length(code), sizeof(int)),
    };
    if (!tables->patterns || !tables->outer_factors || !tables->group_starts || !tables->terms) {
        return false;
    }
    group_terms(code, tables);
    for (int place = 0; place < code_length(code); place++) {
        write_term(code, tables, place);
        if (!budget_spend(context->budget, term_blocks * layout.lanes)) {
            return false;
        }
    }
    *scanner = (struct scanner){code, (layout.outer + tables->slice_size - 1) / tables->slice_size,
                                tables, scan_slice};
    return true;
}
