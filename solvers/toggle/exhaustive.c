/* One scan over all null vectors. It is the quickest proof at a small nullity, and the one whose
 * cost does not depend on the lights: about 2^nullity / 4 units of work. */
#include "solvers/toggle/algebra/terms.h"
#include "solvers/toggle/search.h"

bool toggle_exhaust(struct search *search) {
    if (search_over(search)) {
        return true;
    }
    struct terms terms;
    if (!toggle_terms(search, 0, 0, 1, &terms)) {
        return false;
    }
    struct peak peak = {.score = search->best};
    if (!search_over(search) && !toggle_walsh_peak(&terms, &search->means, &peak)) {
        return false;
    }
    heap_free(search->means.heap, terms.items);
    struct bits row = toggle_chase_combine(&search->chase, peak.choice);
    search_offer(search, peak.score, &row);
    if (!search->means.budget->stopped) {
        search_cap(search, search->best);
    }
    return true;
}
