/* One scan over all null vectors. It is the quickest proof at a small nullity, and the one whose
 * cost does not depend on the lights: about 2^nullity / 4 units of work. */
#include "solvers/toggle/algebra/terms.h"
#include "solvers/toggle/search.h"

bool toggle_exhaustive(struct toggle_search *search) {
    if (toggle_search_over(search)) {
        return true;
    }
    struct terms terms;
    if (!toggle_terms(search, 0, 0, 1, &terms)) {
        return false;
    }
    struct scored_choice maximum = {.score = search->best};
    bool enough_memory =
        toggle_search_over(search) || walsh_maximise(&terms, &search->context, &maximum);
    heap_free(search->context.heap, terms.items);
    struct bits row = toggle_chase_combine(&search->chase, maximum.choice);
    toggle_search_offer(search, maximum.score, &row);
    if (enough_memory && !search->context.budget->stopped) {
        toggle_search_tighten(search, search->best);
    }
    return enough_memory;
}
