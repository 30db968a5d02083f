/* A solvable board has 2^nullity solutions: one that the chase finds, plus any null vector. This
 * file decides which techniques look for the lightest, and in what order. */
#include "solvers/toggle/toggle.h"

#include "solvers/toggle/bound/tiles.h"
#include "solvers/toggle/improve/stages.h"

enum {
    /* Nullities up to which... */
    MOST_SCANNED = 20,  /* a scan of all null vectors is the quickest proof */
    MOST_PROMISED = 32, /* such a scan fits the time limit, should the quarters fail */
    MOST_AT_ONCE = 44,  /* the quarters are done before anything else could help */
    MOST_SOON = 56,     /* they take long enough to play one round first, but not two */

    LEAST_TILE_RANK = 15, /* smaller tiles bound less than the relaxation does */
    ROUND_GROWTH = 7,
    ROUNDS = 7,
};

static const uint64_t FIRST_ROUND_WORK = 3200000;
static const uint64_t PROMISED_PAIR_WORK = 100000000;
static const uint64_t ENDLESS_WORK = UINT64_MAX / 2;

/* Rounds of growing work improve answer and bound in turn, so both are good at any moment. */
struct rounds {
    struct stages stages;
    struct tiles tiles;
    int played;
    int tile_rank;
    uint64_t work;
};

/* After a light scramble the bound is within a sixteenth of the presses in doubt. Neither stages
 * nor tiles come near that. */
static bool rounds_may_help(const struct search *search) {
    return !search_over(search) &&
           16 * (search->ceiling - search->best) >= search->fold.mass - search->best;
}

static bool play(struct search *search, struct rounds *rounds, int until) {
    for (; rounds->played < until && rounds_may_help(search); rounds->played++) {
        if ((rounds->played == 0 && !toggle_stages_start(search, &rounds->stages)) ||
            !toggle_stages_run(search, &rounds->stages, rounds->work / 4)) {
            return false;
        }
        int rank = toggle_tiles_rank(&search->fold, rounds->work);
        if (rank > rounds->tile_rank && !toggle_tiles(search, rank, &rounds->tiles)) {
            return false;
        }
        rounds->tile_rank = rank > rounds->tile_rank ? rank : rounds->tile_rank;
        rounds->work *= ROUND_GROWTH;
    }
    return true;
}

static bool minimise(struct search *search) {
    int nullity = search->chase.nullity;
    if (nullity <= MOST_SCANNED) {
        return toggle_exhaust(search);
    }
    if (nullity <= MOST_PROMISED) {
        return toggle_quarters(search, PROMISED_PAIR_WORK) && toggle_exhaust(search);
    }
    struct rounds rounds = {.tile_rank = LEAST_TILE_RANK - 1, .work = FIRST_ROUND_WORK};
    return toggle_undo_scramble(search) &&
           (nullity <= MOST_AT_ONCE ||
            (toggle_relax(search) && play(search, &rounds, nullity <= MOST_SOON ? 1 : 2))) &&
           (nullity > QUARTERS_MAX_NULLITY || toggle_quarters(search, ENDLESS_WORK)) &&
           play(search, &rounds, ROUNDS);
}

bool toggle_solve_at(enum cpu_level level, const struct grid *grid, struct budget *budget,
                     struct heap *heap, struct result *result) {
    struct search search = {.means = {budget, heap, level}};
    const struct chase *chase = &search.chase;
    uint8_t *marks = heap_alloc(heap, grid_size(grid), 1);
    if (!marks || !toggle_chase(grid, heap, &search.chase)) {
        return false;
    }
    int marked = toggle_chase_mark(chase, NULL, marks);
    budget_spend(budget, grid_size(grid));
    *result = (struct result){marked, marked, chase->nullity, marks};
    if (!chase->solvable) {
        *result = (struct result){RESULT_NO_SOLUTION, 0, chase->nullity, marks};
    }
    if (!chase->solvable || chase->nullity == 0) {
        return true;
    }
    if (!search_start(&search, marks) || !minimise(&search)) {
        return false;
    }
    result->answer = toggle_chase_mark(chase, &search.best_row, marks);
    result->lower_bound = marked - (search.ceiling - search.fold.base_score) / 2;
    return true;
}

bool toggle_solve(const struct grid *grid, struct budget *budget, struct heap *heap,
                  struct result *result) {
    return toggle_solve_at(cpu_best_level(), grid, budget, heap, result);
}
