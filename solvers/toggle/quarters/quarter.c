/* In a null vector, a cell and its four neighbours add up to zero. Squaring that rule over GF(2)
 * gives the same rule for cells two apart, so the cells of one parity of row and column obey a
 * chase of their own. Their signatures span only half of the nullity, give or take one, and a
 * scan of that rank finds the quarter's best views.
 *
 * Scores spread much like a normal variable, which says where to put the floor of the scan. That
 * guess affects only the length of the list: `unlisted` is always what the scan has shown.
 */
#include "solvers/toggle/quarters/quarter.h"

#include <math.h>

#include "solvers/linear/echelon.h"
#include "solvers/toggle/algebra/terms.h"

enum { REBASE_WORK = 25, SORT_WORK = 8, SHORTEST_LIST_SHARE = 16, SCATTERING_PRIME = 618034003 };

/* Rewrites the signatures over a basis picked among them. A basis of scattered cells spreads the
 * terms evenly over a scan's table, which neighbouring cells would not. */
static void rebase(struct quarter *quarter, struct budget *budget) {
    struct terms *terms = &quarter->terms;
    struct span span = {0};
    terms->rank = 0;
    for (int i = 0; i < terms->count && budget_spend(budget, REBASE_WORK); i++) {
        struct term *term = &terms->items[(uint64_t)i * SCATTERING_PRIME % terms->count];
        struct tagged rest = span_reduce(&span, (struct tagged){term->signature, 0});
        if (rest.vector) {
            int bit = terms->rank++;
            if (bit == QUARTER_MAX_RANK) {
                return;
            }
            quarter->basis[bit] = term->signature;
            span_add(&span, (struct tagged){rest.vector, rest.tag | (uint64_t)1 << bit});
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

bool toggle_quarter_start(const struct search *search, int index, struct quarter *quarter) {
    *quarter = (struct quarter){0};
    if (!toggle_terms(search, index / 2, index % 2, 2, &quarter->terms)) {
        return false;
    }
    rebase(quarter, search->means.budget);
    if (search_over(search) || quarter->terms.rank > QUARTER_MAX_RANK) {
        return true;
    }
    drop_weightless(&quarter->terms);
    return toggle_scorer_start(&quarter->terms, &search->means, &quarter->scorer);
}

struct collector {
    struct listener listener;
    struct quarter *quarter;
    struct view *spare;
    int room;
};

/* A stable radix sort in two passes: gains lie within 2^20 of the top. */
static void sort_list(const struct collector *collector) {
    enum { BITS = 10, BUCKETS = 1 << BITS };
    const struct quarter *quarter = collector->quarter;
    for (int shift = 0; shift < 2 * BITS; shift += BITS) {
        const struct view *from = shift ? collector->spare : quarter->list;
        struct view *to = shift ? quarter->list : collector->spare;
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
    collector->listener.floor = 2 * (gain + 1) + collector->quarter->odd;
}

/* A full list drops its lower half. */
static void collect(struct listener *self, uint64_t choice, int score) {
    struct collector *collector = (struct collector *)self;
    struct quarter *quarter = collector->quarter;
    int gain = (score - quarter->odd) / 2;
    quarter->top = gain > quarter->top ? gain : quarter->top;
    quarter->list[quarter->count++] = (struct view){(uint32_t)choice, gain};
    if (quarter->count == collector->room) {
        sort_list(collector);
        quarter->count /= 2;
        list_above(collector, quarter->list[quarter->count].gain);
    }
}

/* The standard deviation of the gains. */
static double spread_of(const struct terms *terms) {
    double squares = 0;
    for (int i = 0; i < terms->count; i++) {
        squares += (double)terms->items[i].weight * terms->items[i].weight;
    }
    return sqrt(squares) / 2;
}

bool toggle_quarter_list(const struct means *means, int depth, struct quarter *quarter) {
    struct collector collector = {{0, collect}, quarter, NULL, 2 << depth};
    heap_free(means->heap, quarter->list);
    quarter->list = heap_alloc(means->heap, collector.room, sizeof *quarter->list);
    collector.spare = heap_alloc(means->heap, collector.room, sizeof *collector.spare);
    if (!quarter->list || !collector.spare) {
        return false;
    }
    /* A share of 2^-rarity lies about sqrt(1.3 rarity - 3.3) deviations above the mean. */
    int rarity = quarter->terms.rank - depth;
    double spread = spread_of(&quarter->terms);
    int gain = rarity > 2 ? (int)(spread * sqrt(1.3 * rarity - 3.3)) : -quarter->scorer.mass - 1;
    int least = (1 << (rarity < 0 ? quarter->terms.rank : depth)) / SHORTEST_LIST_SHARE;
    do {
        list_above(&collector, gain);
        quarter->top = gain;
        quarter->count = 0;
        if (!toggle_walsh_scan(&quarter->terms, means, &collector.listener)) {
            return false;
        }
        gain -= 1 + (int)(spread / 2);
    } while (quarter->count <= least && !means->budget->stopped);
    if (budget_spend(means->budget, (uint64_t)quarter->count * SORT_WORK)) {
        sort_list(&collector);
    }
    heap_free(means->heap, collector.spare);
    quarter->list = heap_resize(means->heap, quarter->list, quarter->count, sizeof *quarter->list);
    return quarter->list != NULL;
}

void toggle_quarter_free(struct heap *heap, struct quarter *quarter) {
    heap_free(heap, quarter->terms.items);
    heap_free(heap, quarter->scorer.losses);
    heap_free(heap, quarter->list);
}
