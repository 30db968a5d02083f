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
#include "solvers/toggle/algebra/terms.h"

enum { REBASE_WORK = 25, SORT_WORK = 8, MAX_LIST_SHORTAGE = 16, SCATTERING_PRIME = 618034003 };

/* Rewrites the signatures over a basis picked among them. A basis of scattered cells spreads the
 * terms evenly over a scan's table, which neighbouring cells would not. */
static void rebase(struct quarter *quarter, struct budget *budget) {
    struct terms *terms = &quarter->terms;
    struct echelon echelon = {0};
    terms->rank = 0;
    for (int i = 0; i < terms->count && budget_spend(budget, REBASE_WORK); i++) {
        struct term *term = &terms->items[(uint64_t)i * SCATTERING_PRIME % terms->count];
        struct tagged_vector rest =
            echelon_reduce(&echelon, (struct tagged_vector){term->signature, 0});
        if (rest.vector) {
            int bit = terms->rank++;
            if (bit == QUARTER_MAX_RANK) {
                return;
            }
            quarter->basis[bit] = term->signature;
            echelon_add(&echelon,
                        (struct tagged_vector){rest.vector, rest.tag | (uint64_t)1 << bit});
            rest.tag = (uint64_t)1 << bit;
        }
        term->signature = rest.tag;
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
    rebase(quarter, search->context.budget);
    if (toggle_search_over(search) || quarter->terms.rank > QUARTER_MAX_RANK) {
        return true;
    }
    drop_weightless(&quarter->terms);
    return scorer_start(&quarter->terms, &search->context, &quarter->scorer);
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
        if (!walsh_scan(&quarter->terms, context, &collector.visitor)) {
            return false;
        }
        gain -= 1 + (int)(deviation / 2);
    } while (quarter->count <= min_count && !context->budget->stopped);
    if (budget_spend(context->budget, (uint64_t)quarter->count * SORT_WORK)) {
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
