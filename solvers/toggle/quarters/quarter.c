/* In a null vector, a cell and its four neighbours add up to zero. Squaring that rule over GF(2)
 * gives the same rule for cells two apart, so the cells of one parity of row and column obey a
 * chase of their own. Their signatures span only half of the nullity, give or take one, and a scan
 * of that rank finds the quarter's best projections.
 *
 * Scores spread much like a normal variable, which says where to put the threshold of the scan.
 * That guess affects only the length of the list: `unlisted` is always what the scan has shown.
 */
#include "solvers/toggle/quarters/quarter.h"

#include <math.h>

#include "solvers/linear/echelon.h"
#include "solvers/toggle/algebra/sweep.h"
#include "solvers/toggle/algebra/terms.h"

enum {
    MIN_GROUPED_NULLITY = 57, /* below it, the scans are over in a moment anyway */
    REBASE_WORK = 25,
    SORT_WORK = 8,
    MAX_LIST_SHORTAGE = 16,
    SCATTERING_PRIME = 618034003,
};

/* Returns a signature over the quarter's basis, to which it is added if need be. The rank goes past
 * QUARTER_MAX_RANK if there is no room. */
static uint64_t express(struct quarter *quarter, struct echelon *echelon, uint64_t signature) {
    uint64_t bits = echelon_express(echelon, signature);
    if (bits >> quarter->terms.rank && quarter->terms.rank++ < QUARTER_MAX_RANK) {
        quarter->basis[quarter->terms.rank - 1] = signature;
    }
    return bits;
}

/* Where the sides allow, half of the bits of a null vector flip a cell and its three mirror images
 * about the fold's middle alike. Starting the basis with the differences between images puts those
 * four in one group of the scan. The quarter's first row has all such differences. */
static bool express_mirrors(const struct toggle_search *search, int index, struct quarter *quarter,
                            struct echelon *echelon) {
    const struct fold *fold = &search->fold;
    struct sweep sweep;
    if (search->chase.nullity < MIN_GROUPED_NULLITY || fold->rows % 4 != 3 || fold->cols % 4 != 3) {
        return true;
    }
    if (!toggle_sweep_start(&search->chase, search->context.heap, &sweep)) {
        return false;
    }
    toggle_sweep_seek(&sweep, index / 2);
    for (int c = index % 2; c <= fold->cols / 2 && quarter->terms.rank <= QUARTER_MAX_RANK;
         c += 2) {
        uint64_t image = c < fold->cols / 2 ? *sweep_signature(&sweep, fold->cols - 1 - c) : 0;
        express(quarter, echelon, *sweep_signature(&sweep, c) ^ image);
    }
    quarter->mirror_bits = quarter->terms.rank;
    heap_free(search->context.heap, sweep.first);
    return true;
}

/* Rewrites the signatures over the basis, and completes it from among them. A basis of scattered
 * cells spreads the terms evenly over a scan's table, which neighbouring cells would not. */
static void rebase(struct quarter *quarter, struct echelon *echelon, struct budget *budget) {
    struct terms *terms = &quarter->terms;
    for (int i = 0;
         i < terms->count && terms->rank <= QUARTER_MAX_RANK && budget_spend(budget, REBASE_WORK);
         i++) {
        struct term *term = &terms->items[(uint64_t)i * SCATTERING_PRIME % terms->count];
        term->signature = express(quarter, echelon, term->signature);
        quarter->odd ^= term->weight & 1;
    }
}

static void drop_weightless(struct terms *terms) {
    int kept = 0;
    for (int i = 0; i < terms->count; i++) {
        terms->items[kept] = terms->items[i];
        kept += terms->items[i].weight != 0;
    }
    terms->count = kept;
}

bool toggle_quarter_start(const struct toggle_search *search, int index, struct quarter *quarter) {
    *quarter = (struct quarter){0};
    if (!toggle_terms(search, index / 2, index % 2, 2, &quarter->terms)) {
        return false;
    }
    struct echelon echelon = {0};
    quarter->terms.rank = 0;
    if (!express_mirrors(search, index, quarter, &echelon)) {
        return false;
    }
    rebase(quarter, &echelon, search->context.budget);
    if (toggle_search_over(search) || quarter->terms.rank > QUARTER_MAX_RANK) {
        return true;
    }
    drop_weightless(&quarter->terms);
    bool started = scorer_start(&quarter->terms, &search->context, &quarter->scorer);
    quarter->ceiling = quarter->scorer.norm;
    return started;
}

struct collector {
    struct walsh_visitor visitor;
    struct quarter *quarter;
    struct projection *scratch;
    int capacity;
};

/* A stable radix sort in two passes: gains lie within 2^20 of the top. */
static void sort_list(const struct collector *collector) {
    enum { BITS = 10, BUCKETS = 1 << BITS };
    const struct quarter *quarter = collector->quarter;
    for (int shift = 0; shift < 2 * BITS; shift += BITS) {
        const struct projection *from = shift ? collector->scratch : quarter->list;
        struct projection *to = shift ? quarter->list : collector->scratch;
        int next[BUCKETS + 1] = {0};
        for (int i = 0; i < quarter->count; i++) {
            next[((unsigned)(quarter->top - from[i].gain) >> shift) % BUCKETS + 1]++;
        }
        for (int bucket = 1; bucket < BUCKETS; bucket++) {
            next[bucket] += next[bucket - 1];
        }
        for (int i = 0; i < quarter->count; i++) {
            to[next[((unsigned)(quarter->top - from[i].gain) >> shift) % BUCKETS]++] = from[i];
        }
    }
}

static void list_above(struct collector *collector, int gain) {
    collector->quarter->unlisted = gain;
    collector->visitor.threshold = 2 * (gain + 1) + collector->quarter->odd;
}

/* A full list drops its lower half. */
static void collect(struct walsh_visitor *self, uint64_t choice, int score) {
    struct collector *collector = (struct collector *)self;
    struct quarter *quarter = collector->quarter;
    int gain = (score - quarter->odd) / 2;
    quarter->top = gain > quarter->top ? gain : quarter->top;
    quarter->list[quarter->count++] = (struct projection){(uint32_t)choice, gain};
    if (quarter->count == collector->capacity) {
        sort_list(collector);
        quarter->count /= 2;
        list_above(collector, quarter->list[quarter->count].gain);
    }
}

/* The standard deviation of the gains. */
static double deviation_of(const struct terms *terms) {
    double squares = 0;
    for (int i = 0; i < terms->count; i++) {
        squares += (double)terms->items[i].weight * terms->items[i].weight;
    }
    return sqrt(squares) / 2;
}

bool toggle_quarter_list(const struct context *context, int depth, struct quarter *quarter) {
    struct collector collector = {{0, collect}, quarter, NULL, 2 << depth};
    heap_free(context->heap, quarter->list);
    quarter->list = heap_alloc(context->heap, collector.capacity, sizeof *quarter->list);
    collector.scratch = heap_alloc(context->heap, collector.capacity, sizeof *collector.scratch);
    if (!quarter->list || !collector.scratch) {
        return false;
    }
    /* A share of 2^-rarity lies about sqrt(1.3 rarity - 3.3) deviations above the mean. */
    int rarity = quarter->terms.rank - depth;
    double deviation = deviation_of(&quarter->terms);
    int gain = rarity > 2 ? (int)(deviation * sqrt(1.3 * rarity - 3.3)) : -quarter->scorer.norm - 1;
    int min_count = (1 << (rarity < 0 ? quarter->terms.rank : depth)) / MAX_LIST_SHORTAGE;
    do {
        list_above(&collector, gain);
        quarter->top = gain;
        quarter->count = 0;
        if (!walsh_scan_groups(&quarter->terms, quarter->mirror_bits, context,
                               &collector.visitor)) {
            return false;
        }
        gain -= 1 + (int)(deviation / 2);
    } while (quarter->count <= min_count && !context->budget->stopped);
    if (budget_spend(context->budget, (uint64_t)quarter->count * SORT_WORK)) {
        quarter->ceiling = 2 * quarter->top + quarter->odd;
        sort_list(&collector);
    }
    heap_free(context->heap, collector.scratch);
    quarter->list =
        heap_resize(context->heap, quarter->list, quarter->count, sizeof *quarter->list);
    return quarter->list != NULL;
}

void toggle_quarter_free(struct heap *heap, struct quarter *quarter) {
    heap_free(heap, quarter->terms.items);
    heap_free(heap, quarter->scorer.losses);
    heap_free(heap, quarter->list);
}
