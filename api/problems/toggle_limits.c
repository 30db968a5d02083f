/* Which games are too large to be answered in time. Those that the manual promises never are. */
#include <math.h>
#include <stdio.h>

#include "api/problems/toggle.h"
#include "solvers/toggle/rules/cost.h"

enum { ANY_RULES_SIDE = 50, ANY_RULES_MOVES = 2500, NAMED_SHAPE_SIDE = 200, MILLISECOND = 1000000 };

/* The share of the time limit that is left once the request is read and the reply written. */
static const double SOLVING_SHARE = 0.9;

static int promised_side(const struct toggle_instance *instance) {
    return instance->offsets.given || instance->listed.starts ? ANY_RULES_SIDE : NAMED_SHAPE_SIDE;
}

static bool is_promised(const struct toggle_instance *instance) {
    return instance->grid.rows <= promised_side(instance) &&
           instance->grid.cols <= promised_side(instance) &&
           instance->listed.count <= ANY_RULES_MOVES;
}

static struct phrase size_that_would_do(const struct toggle_instance *instance, int64_t ns) {
    struct phrase phrase;
    if (instance->listed.starts) {
        int moves = toggle_most_moves(instance, ns);
        int length = moves ? snprintf(phrase.text, sizeof phrase.text,
                                      "%d such moves on this board, or ", moves)
                           : 0;
        snprintf(phrase.text + length, sizeof phrase.text - length,
                 "%d moves on a board of %d by %d", ANY_RULES_MOVES, ANY_RULES_SIDE,
                 ANY_RULES_SIDE);
    } else {
        int side = toggle_largest_side(instance, ns);
        side = side > promised_side(instance) ? side : promised_side(instance);
        snprintf(phrase.text, sizeof phrase.text, "a board of %d by %d", side, side);
    }
    return phrase;
}

bool toggle_admit(void *untyped, const struct list *checked, int time_limit_ms,
                  struct error *error) {
    const struct toggle_instance *instance = untyped;
    if (checked || is_promised(instance)) {
        return true;
    }
    int64_t allowed = (int64_t)(SOLVING_SHARE * time_limit_ms * MILLISECOND);
    int64_t needed = toggle_first_answer_ns(instance);
    return needed <= allowed ||
           error_set(error, ERROR_GRID_TOO_LARGE,
                     "Under these rules, a first solution for %d by %d needs a time_limit_ms of "
                     "about %.0f, and it is %d. In that time there can be up to %s.",
                     instance->grid.rows, instance->grid.cols,
                     ceil((double)needed / SOLVING_SHARE / MILLISECOND) + 1, time_limit_ms,
                     size_that_would_do(instance, allowed).text);
}
