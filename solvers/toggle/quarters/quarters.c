/* A proof at about the square root of the cost of trying every null vector: list the best views
 * of each quarter (quarter.c), then search the pairs of them (pairs.c). If the lists turn out too
 * short for a proof, longer ones are made.
 */
#include "solvers/toggle/quarters/pairs.h"

enum { FIRST_EXTRA_DEPTH = 3, DEPTH_STEP = 3, MOST_DEPTH = 20, MANY_TERMS = 4000 };

/* Every quarter lists the same share of its views, whatever its rank. Longer lists let the sieve
 * spare more pairs from being scored, which pays where a quarter has many terms. */
static int depth_of(const struct quarter *quarter, int nullity, int depth) {
    depth += quarter->terms.rank - nullity / 2;
    depth += (quarter->terms.count > MANY_TERMS) + (quarter->terms.count > 4 * MANY_TERMS);
    return depth < MOST_DEPTH ? depth : MOST_DEPTH;
}

static bool list_and_pair(struct search *search, struct quarter *quarters, int depth,
                          uint64_t until) {
    for (int i = 0; i < QUARTERS && !search_over(search); i++) {
        int own_depth = depth_of(&quarters[i], search->chase.nullity, depth);
        if (!toggle_quarter_list(&search->means, own_depth, &quarters[i])) {
            return false;
        }
    }
    return search_over(search) || toggle_pairs(search, quarters, until);
}

bool toggle_quarters(struct search *search, uint64_t work) {
    if (search_over(search)) {
        return true;
    }
    struct budget *budget = search->means.budget;
    struct quarter quarters[QUARTERS] = {0};
    bool usable = true;
    for (int i = 0; i < QUARTERS && usable; i++) {
        if (!toggle_quarter_start(search, i, &quarters[i])) {
            return false;
        }
        usable = !search_over(search) && quarters[i].terms.rank <= QUARTER_MAX_RANK;
    }
    uint64_t until = budget->work + work;
    for (int depth = search->chase.nullity / 4 + FIRST_EXTRA_DEPTH; usable; depth += DEPTH_STEP) {
        if (!list_and_pair(search, quarters, depth, until)) {
            return false;
        }
        usable = !search_over(search) && budget->work < until && depth < MOST_DEPTH;
    }
    for (int i = 0; i < QUARTERS; i++) {
        toggle_quarter_free(search->means.heap, &quarters[i]);
    }
    return true;
}
