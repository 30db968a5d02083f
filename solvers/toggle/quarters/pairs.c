/* Order the four views of a null vector by gain, and equal gains by quarter. If the first gains a
 * and the second b, the total is at most a + 3b: call that the promise of the pair. Two views all
 * but fix the null vector, so it is enough to try the pairs that promise more than the best total
 * so far. There are about 2^(nullity / 2) of them, and a sieve rules out nearly all.
 *
 * Pairs are tried in bands of falling promise. After each band, nothing that is still untried can
 * total more than its lower edge, or than a pair with an unlisted view promises: the ceiling.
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
    SHARE_WORK = 4,
    RECHECK_WORK = 8,
};

/* The listed views of a second quarter that have one key, with what they add to the other two. */
struct partners {
    int count;
    struct view *views;
    uint32_t *others[2];
};

struct pairs {
    struct search *search;
    const struct quarter *quarters;
    uint64_t until;
    int odd; /* the score is twice the total gain plus this */

    int unit;
    struct sieve coarse[QUARTERS]; /* small enough for the cache */
    struct sieve fine[QUARTERS];
    struct join joins[JOINS];
    struct partners partners;

    int band_top; /* the band holds the promises above its bottom, up to its top */
    int band_bottom;
};

/* A first view, completed by a choice of the free bits. */
struct leader {
    const struct join *join;
    struct view view;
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
    struct budget *budget = pairs->search->means.budget;
    return budget_spend(budget, work) && budget->work < pairs->until;
}

/* The most that the quarter in `place` gains if it ranks after the one before, which gains this. */
static int gain_behind(const struct join *join, int place, int gain) {
    const struct quarter *quarter = join->quarter[place];
    return min(quarter->top, gain - (quarter < join->quarter[place > 1]));
}

/* What a second view with this gain adds to the promise. */
static int reach(const struct join *join, int gain) {
    return gain + gain_behind(join, 2, gain) + gain_behind(join, 3, gain);
}

static int promise(const struct join *join, int first, int second) {
    return first + reach(join, min(second, gain_behind(join, 1, first)));
}

static int unlisted_promise(const struct join *join) {
    const struct quarter *first = join->quarter[0];
    const struct quarter *second = join->quarter[1];
    return max(promise(join, first->top, second->unlisted),
               promise(join, first->unlisted, second->top));
}

static int bound_of(const struct pairs *pairs, const struct quarter *quarter, uint32_t view) {
    const struct sieve *sieve = &pairs->fine[quarter - pairs->quarters];
    return quarter->unlisted + pairs->unit * sieve_grade(sieve, view);
}

static void prefetch(const struct pairs *pairs, const struct quarter *quarter, uint32_t view) {
    const struct sieve *sieve = &pairs->fine[quarter - pairs->quarters];
    __builtin_prefetch(&sieve->grades[view & sieve->mask]);
}

/* Scores a pair that has passed the coarse sieve, unless the fine one stops it. Returns the work.
 */
static uint64_t try_pair(struct pairs *pairs, const struct leader *leader, int partner) {
    const struct quarter *third = leader->join->quarter[2];
    const struct quarter *fourth = leader->join->quarter[3];
    struct view second = pairs->partners.views[partner];
    uint32_t third_view = pairs->partners.others[0][partner] ^ (uint32_t)leader->others;
    uint32_t fourth_view = pairs->partners.others[1][partner] ^ (uint32_t)(leader->others >> 32);
    int total = leader->view.gain + second.gain;
    int need = best_total(pairs) + 1 - bound_of(pairs, fourth, fourth_view);
    if (total + bound_of(pairs, third, third_view) < need) {
        return RECHECK_WORK;
    }
    total += quarter_gain(third, third_view);
    if (total < need) {
        return scorer_work(&third->scorer);
    }
    total += quarter_gain(fourth, fourth_view);
    if (total > best_total(pairs)) {
        uint64_t choice = toggle_join_choice(leader->join, leader->view.bits, second.bits);
        struct bits row = toggle_chase_combine(&pairs->search->chase, choice ^ leader->free_choice);
        search_offer(pairs->search, 2 * total + pairs->odd, &row);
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
        int lack = best_total(pairs) - leader->view.gain - partners->views[from].gain;
        for (int i = 0; i < 2; i++) {
            inputs[i] = (struct sieve_input){&pairs->coarse[others[i] - pairs->quarters],
                                             partners->others[i] + from,
                                             (uint32_t)(leader->others >> (32 * i))};
            lack -= others[i]->unlisted;
        }
        int count = min(to - from, SIEVE_BATCH);
        int need = lack < 0 ? 0 : lack / pairs->unit + 1;
        int passed = toggle_sieve_pass(pairs->search->means.level, inputs, count, need, places);
        for (int i = 0; i < passed; i++) {
            prefetch(pairs, others[0], inputs[0].views[places[i]] ^ inputs[0].shift);
            prefetch(pairs, others[1], inputs[1].views[places[i]] ^ inputs[1].shift);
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
    int least_reach = pairs->band_bottom - join->quarter[0]->top + 1;
    int i = 0;
    for (partners->count = 0; i < second->count && reach(join, second->list[i].gain) >= least_reach;
         i++) {
        struct share share = join_share(join, 1, second->list[i].bits);
        partners->views[partners->count] = second->list[i];
        partners->others[0][partners->count] = (uint32_t)share.others;
        partners->others[1][partners->count] = (uint32_t)(share.others >> 32);
        partners->count += share.key == key;
    }
    return spend(pairs, 20 + (uint64_t)i * SHARE_WORK);
}

/* The number of partners whose reach is above this. */
static int partners_reaching(const struct pairs *pairs, const struct join *join, int above) {
    int low = 0;
    for (int high = pairs->partners.count; low < high;) {
        int middle = (low + high) / 2;
        if (reach(join, pairs->partners.views[middle].gain) > above) {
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
        int too_high = min(pairs->band_top - gain, reach(join, gain_behind(join, 1, gain)));
        int bottom = max(pairs->band_bottom, best_total(pairs)) - gain;
        if (too_high <= bottom) {
            break;
        }
        int from = partners_reaching(pairs, join, too_high);
        int to = partners_reaching(pairs, join, bottom);
        for (; going && i < first->count && first->list[i].gain == gain; i++) {
            struct share share = join_share(join, 0, first->list[i].bits);
            struct leader leader = {join, first->list[i], 0, share.others};
            going = spend(pairs, SHARE_WORK) &&
                    (share.key != key || from == to || try_leader(pairs, leader, from, to));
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

static void descend(struct pairs *pairs) {
    int top = INT32_MIN;
    int unlisted = INT32_MIN;
    for (const struct join *join = pairs->joins; join < pairs->joins + JOINS; join++) {
        top = max(top, promise(join, join->quarter[0]->top, join->quarter[1]->top));
        unlisted = max(unlisted, unlisted_promise(join));
    }
    int width = 1 + top / BANDS_TO_ZERO;
    for (;; top -= width) {
        int proven = max(top, max(unlisted, best_total(pairs)));
        search_cap(pairs->search, 2 * proven + pairs->odd);
        pairs->band_top = top;
        pairs->band_bottom = top - width;
        if (search_over(pairs->search) || top <= best_total(pairs) || !try_band(pairs)) {
            return;
        }
    }
}

/* The fine sieve has a few dozen places for each listed view. */
static bool start_sieves(struct pairs *pairs, int index) {
    const struct means *means = &pairs->search->means;
    const struct quarter *quarter = &pairs->quarters[index];
    int bits = min(FINE_BITS, 32 - __builtin_clz(quarter->count + 1) + SPARE_BITS);
    budget_spend(means->budget, (uint64_t)quarter->count * RECHECK_WORK);
    return toggle_sieve_start(quarter, pairs->unit, bits, means->heap, &pairs->fine[index]) &&
           toggle_sieve_start(quarter, pairs->unit, min(bits, COARSE_BITS), means->heap,
                              &pairs->coarse[index]);
}

static bool prepare(struct pairs *pairs) {
    struct heap *heap = pairs->search->means.heap;
    struct join *join = pairs->joins;
    int longest = 0;
    pairs->unit = toggle_sieve_unit(pairs->quarters);
    for (int i = 0; i < QUARTERS; i++) {
        if (!search_over(pairs->search) && !start_sieves(pairs, i)) {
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
    partners->views = heap_alloc(heap, longest, sizeof *partners->views);
    partners->others[0] = heap_alloc(heap, longest, sizeof(uint32_t));
    partners->others[1] = heap_alloc(heap, longest, sizeof(uint32_t));
    return partners->views && partners->others[0] && partners->others[1];
}

bool toggle_pairs(struct search *search, const struct quarter *quarters, uint64_t until) {
    struct heap *heap = search->means.heap;
    struct pairs *pairs = heap_zeroed(heap, 1, sizeof *pairs);
    if (!pairs) {
        return false;
    }
    pairs->search = search;
    pairs->quarters = quarters;
    pairs->until = until;
    if (!prepare(pairs)) {
        return false;
    }
    descend(pairs);
    for (int i = 0; i < QUARTERS; i++) {
        heap_free(heap, pairs->coarse[i].grades);
        heap_free(heap, pairs->fine[i].grades);
    }
    heap_free(heap, pairs->partners.views);
    heap_free(heap, pairs->partners.others[0]);
    heap_free(heap, pairs->partners.others[1]);
    heap_free(heap, pairs);
    return true;
}
