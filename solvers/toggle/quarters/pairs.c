/* Rank the four projections of a null vector by falling gain, and equal gains by quarter. If the
 * first gains a and the second b, the total is at most a + 3b: the bound of that pair. Two
 * projections all but fix the null vector, so it is enough to try the pairs whose bound is above
 * the best total so far. There are about 2^(nullity / 2) of them, and a sieve rules out nearly all.
 * A pair's first projection is its leader, and the second its partner.
 *
 * Pairs are tried in bands of falling bounds. After each band, a null vector that is still untried
 * totals at most the band's lower edge, or the bound of a pair with an unlisted projection. The
 * larger of the two is the search's new upper bound.
 */
#include "solvers/toggle/quarters/pairs.h"

#include "solvers/toggle/quarters/join.h"
#include "solvers/toggle/quarters/sieve.h"

enum {
    JOINS = QUARTERS * (QUARTERS - 1),
    BANDS_TO_ZERO = 48,
    COARSE_BITS = 19,
    FINE_BITS = 23,
    SPARE_BITS = 5,
    PART_WORK = 4,
    RECHECK_WORK = 8,
};

/* The listed projections of a second quarter that have one key, with what they add to the other
 * two. */
struct partners {
    int count;
    struct projection *projections;
    uint32_t *others[2];
};

struct pairs {
    struct toggle_search *search;
    const struct quarter *quarters;
    uint64_t work_limit;
    int odd; /* the score is twice the total gain plus this */

    int unit;
    struct sieve coarse[QUARTERS]; /* small enough for the cache */
    struct sieve fine[QUARTERS];
    struct join joins[JOINS];
    struct partners partners;

    int band_top; /* the band holds the pair bounds above its bottom, up to its top */
    int band_bottom;
};

/* A first projection, completed by a choice of the free bits. */
struct leader {
    const struct join *join;
    struct projection projection;
    uint64_t free_choice;
    uint64_t others;
};

static int min(int a, int b) {
    return a < b ? a : b;
}

static int max(int a, int b) {
    return a > b ? a : b;
}

static int best_total(const struct pairs *pairs) {
    return (pairs->search->best - pairs->odd) / 2;
}

static bool spend(const struct pairs *pairs, uint64_t work) {
    struct budget *budget = pairs->search->context.budget;
    return budget_spend(budget, work) && budget->work < pairs->work_limit;
}

/* The highest gain that the quarter at `place` (1 to 3) of a join can have, given the `gain` of the
 * one that it must not outrank: the first quarter for place 1, and the second for places 2 and 3.
 * A tie goes to the quarter with the lower index, so such a quarter has to gain strictly less. */
static int max_gain_behind(const struct join *join, int place, int gain) {
    const struct quarter *quarter = join->quarter[place];
    const struct quarter *ahead = join->quarter[place == 1 ? 0 : 1];
    bool wins_ties = quarter < ahead;
    return min(quarter->top, wins_ties ? gain - 1 : gain);
}

/* The most that the second, third and fourth quarters gain together, if the second gains this. */
static int partner_bound(const struct join *join, int gain) {
    return gain + max_gain_behind(join, 2, gain) + max_gain_behind(join, 3, gain);
}

static int pair_bound(const struct join *join, int first, int second) {
    return first + partner_bound(join, min(second, max_gain_behind(join, 1, first)));
}

static int unlisted_bound(const struct join *join) {
    const struct quarter *first = join->quarter[0];
    const struct quarter *second = join->quarter[1];
    return max(pair_bound(join, first->top, second->unlisted),
               pair_bound(join, first->unlisted, second->top));
}

static int sieve_bound(const struct pairs *pairs, const struct quarter *quarter,
                       uint32_t projection) {
    const struct sieve *sieve = &pairs->fine[quarter - pairs->quarters];
    return quarter->unlisted + pairs->unit * sieve_grade(sieve, projection);
}

static void prefetch(const struct pairs *pairs, const struct quarter *quarter,
                     uint32_t projection) {
    const struct sieve *sieve = &pairs->fine[quarter - pairs->quarters];
    __builtin_prefetch(&sieve->grades[projection & sieve->mask]);
}

/* Scores a pair that passed the coarse sieve, unless the fine one stops it. Returns the work. */
static uint64_t try_pair(struct pairs *pairs, const struct leader *leader, int partner) {
    const struct quarter *third = leader->join->quarter[2];
    const struct quarter *fourth = leader->join->quarter[3];
    struct projection second = pairs->partners.projections[partner];
    uint32_t third_projection = pairs->partners.others[0][partner] ^ (uint32_t)leader->others;
    uint32_t fourth_projection =
        pairs->partners.others[1][partner] ^ (uint32_t)(leader->others >> 32);
    int total = leader->projection.gain + second.gain;
    int need = best_total(pairs) + 1 - sieve_bound(pairs, fourth, fourth_projection);
    if (total + sieve_bound(pairs, third, third_projection) < need) {
        return RECHECK_WORK;
    }
    total += quarter_gain(third, third_projection);
    if (total < need) {
        return scorer_work(&third->scorer);
    }
    total += quarter_gain(fourth, fourth_projection);
    if (total > best_total(pairs)) {
        uint64_t choice = toggle_join_choice(leader->join, leader->projection.bits, second.bits);
        struct bits row = toggle_chase_combine(&pairs->search->chase, choice ^ leader->free_choice);
        toggle_search_offer(pairs->search, 2 * total + pairs->odd, &row);
    }
    return scorer_work(&third->scorer) + scorer_work(&fourth->scorer);
}

/* These functions return false when the search has to stop. */
static bool try_partners(struct pairs *pairs, const struct leader *leader, int from, int to) {
    const struct partners *partners = &pairs->partners;
    const struct quarter *const *others = leader->join->quarter + 2;
    uint32_t places[SIEVE_BATCH];
    for (; from < to; from += SIEVE_BATCH) {
        struct sieve_input inputs[2];
        int deficit =
            best_total(pairs) - leader->projection.gain - partners->projections[from].gain;
        for (int i = 0; i < 2; i++) {
            inputs[i] = (struct sieve_input){&pairs->coarse[others[i] - pairs->quarters],
                                             partners->others[i] + from,
                                             (uint32_t)(leader->others >> (32 * i))};
            deficit -= others[i]->unlisted;
        }
        int count = min(to - from, SIEVE_BATCH);
        int need = deficit < 0 ? 0 : deficit / pairs->unit + 1;
        int passed = toggle_sieve_pass(pairs->search->context.level, inputs, count, need, places);
        for (int i = 0; i < passed; i++) {
            prefetch(pairs, others[0], inputs[0].projections[places[i]] ^ inputs[0].shift);
            prefetch(pairs, others[1], inputs[1].projections[places[i]] ^ inputs[1].shift);
        }
        for (int i = 0; i < passed; i++) {
            if (!spend(pairs, try_pair(pairs, leader, from + (int)places[i]))) {
                return false;
            }
        }
        if (!spend(pairs, 20 + count)) {
            return false;
        }
    }
    return true;
}

static bool try_leader(struct pairs *pairs, struct leader leader, int from, int to) {
    const struct join *join = leader.join;
    for (uint64_t step = 1; try_partners(pairs, &leader, from, to); step++) {
        int bit = __builtin_ctzll(step);
        if (bit == join->free_count) {
            return true;
        }
        leader.free_choice ^= join->free[bit];
        leader.others ^= toggle_join_others(join, join->free[bit]);
    }
    return false;
}

static bool gather_partners(struct pairs *pairs, const struct join *join, uint64_t key) {
    const struct quarter *second = join->quarter[1];
    struct partners *partners = &pairs->partners;
    int min_partner_bound = pairs->band_bottom - join->quarter[0]->top + 1;
    int i = 0;
    for (partners->count = 0;
         i < second->count && partner_bound(join, second->list[i].gain) >= min_partner_bound; i++) {
        struct join_part part = join_part_of(join, 1, second->list[i].bits);
        partners->projections[partners->count] = second->list[i];
        partners->others[0][partners->count] = (uint32_t)part.others;
        partners->others[1][partners->count] = (uint32_t)(part.others >> 32);
        partners->count += part.key == key;
    }
    return spend(pairs, 20 + (uint64_t)i * PART_WORK);
}

/* The number of partners whose partner_bound is above this. */
static int count_partners_above(const struct pairs *pairs, const struct join *join, int above) {
    int low = 0;
    for (int high = pairs->partners.count; low < high;) {
        int middle = (low + high) / 2;
        if (partner_bound(join, pairs->partners.projections[middle].gain) > above) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool try_key(struct pairs *pairs, const struct join *join, uint64_t key) {
    const struct quarter *first = join->quarter[0];
    bool going = gather_partners(pairs, join, key);
    for (int i = 0; going && i < first->count;) {
        int gain = first->list[i].gain;
        int too_high =
            min(pairs->band_top - gain, partner_bound(join, max_gain_behind(join, 1, gain)));
        int bottom = max(pairs->band_bottom, best_total(pairs)) - gain;
        if (too_high <= bottom) {
            break;
        }
        int from = count_partners_above(pairs, join, too_high);
        int to = count_partners_above(pairs, join, bottom);
        for (; going && i < first->count && first->list[i].gain == gain; i++) {
            struct join_part part = join_part_of(join, 0, first->list[i].bits);
            struct leader leader = {join, first->list[i], 0, part.others};
            going = spend(pairs, PART_WORK) &&
                    (part.key != key || from == to || try_leader(pairs, leader, from, to));
        }
    }
    return going;
}

static bool try_band(struct pairs *pairs) {
    for (const struct join *join = pairs->joins; join < pairs->joins + JOINS; join++) {
        uint64_t key = 0;
        do {
            if (!try_key(pairs, join, key)) {
                return false;
            }
            key = (key - join->key_bits) & join->key_bits;
        } while (key);
    }
    return true;
}

static void try_bands(struct pairs *pairs) {
    int top = INT32_MIN;
    int unlisted = INT32_MIN;
    for (const struct join *join = pairs->joins; join < pairs->joins + JOINS; join++) {
        top = max(top, pair_bound(join, join->quarter[0]->top, join->quarter[1]->top));
        unlisted = max(unlisted, unlisted_bound(join));
    }
    int width = 1 + top / BANDS_TO_ZERO;
    for (;; top -= width) {
        int proven = max(top, max(unlisted, best_total(pairs)));
        toggle_search_tighten(pairs->search, 2 * proven + pairs->odd);
        pairs->band_top = top;
        pairs->band_bottom = top - width;
        if (toggle_search_over(pairs->search) || top <= best_total(pairs) || !try_band(pairs)) {
            return;
        }
    }
}

/* The fine sieve has a few dozen places for each listed projection. */
static bool start_sieves(struct pairs *pairs, int index) {
    const struct context *context = &pairs->search->context;
    const struct quarter *quarter = &pairs->quarters[index];
    int bits = min(FINE_BITS, 32 - __builtin_clz(quarter->count + 1) + SPARE_BITS);
    budget_spend(context->budget, (uint64_t)quarter->count * RECHECK_WORK);
    return toggle_sieve_start(quarter, pairs->unit, bits, context->heap, &pairs->fine[index]) &&
           toggle_sieve_start(quarter, pairs->unit, min(bits, COARSE_BITS), context->heap,
                              &pairs->coarse[index]);
}

static bool prepare(struct pairs *pairs) {
    struct heap *heap = pairs->search->context.heap;
    struct join *join = pairs->joins;
    int longest = 0;
    pairs->unit = toggle_sieve_unit(pairs->quarters);
    for (int i = 0; i < QUARTERS; i++) {
        if (!toggle_search_over(pairs->search) && !start_sieves(pairs, i)) {
            return false;
        }
        longest = max(longest, pairs->quarters[i].count);
        pairs->odd += pairs->quarters[i].odd;
        for (int j = 0; j < QUARTERS; j++) {
            if (j != i) {
                toggle_join_start(pairs->quarters, pairs->search->chase.nullity, i, j, join++);
            }
        }
    }
    struct partners *partners = &pairs->partners;
    partners->projections = heap_alloc(heap, longest, sizeof *partners->projections);
    partners->others[0] = heap_alloc(heap, longest, sizeof(uint32_t));
    partners->others[1] = heap_alloc(heap, longest, sizeof(uint32_t));
    return partners->projections && partners->others[0] && partners->others[1];
}

bool toggle_pairs(struct toggle_search *search, const struct quarter *quarters,
                  uint64_t work_limit) {
    struct heap *heap = search->context.heap;
    struct pairs *pairs = heap_zeroed(heap, 1, sizeof *pairs);
    if (!pairs) {
        return false;
    }
    pairs->search = search;
    pairs->quarters = quarters;
    pairs->work_limit = work_limit;
    if (!prepare(pairs)) {
        return false;
    }
    try_bands(pairs);
    for (int i = 0; i < QUARTERS; i++) {
        heap_free(heap, pairs->coarse[i].grades);
        heap_free(heap, pairs->fine[i].grades);
    }
    heap_free(heap, pairs->partners.projections);
    heap_free(heap, pairs->partners.others[0]);
    heap_free(heap, pairs->partners.others[1]);
    heap_free(heap, pairs);
    return true;
}
