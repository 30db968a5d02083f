#include "solvers/cover/partial/anneal.h"

#include "solvers/cover/partial/goal.h"

enum { WORK_PER_CHUNK = 5, WORK_PER_TRY = 60 };
enum { NEAR_TRIES = 3, FAR_TRIES = 6, MOVES_PER_FAR_MOVE = 6, CONTESTANTS = 4 };

struct option {
    int candidate;
    int gain;
};

static int gain_of(const struct anneal *anneal, struct set cells) {
    const struct cover_problem *problem = anneal->run->problem;
    int gain = 0;
    for (int i = 0; i < cells.count; i++) {
        int tile = cells.chunks[i].word;
        gain += cover_weigh(problem, tile, cells.chunks[i].bits & anneal->uncovered[tile]);
    }
    cover_spend(anneal->run,
                WORK_PER_TRY + (problem->weights ? 6 : 1) * WORK_PER_CHUNK * cells.count);
    return gain;
}

static void put_cells(struct anneal *anneal, int device, struct set cells) {
    anneal->left -= anneal->losses[device] = gain_of(anneal, cells);
    tallies_add(anneal->tallies, cells);
    for (int i = 0; i < cells.count; i++) {
        anneal->uncovered[cells.chunks[i].word] &= ~cells.chunks[i].bits;
    }
}

static void put(struct anneal *anneal, int device, int candidate) {
    anneal->devices[device] = candidate;
    put_cells(anneal, device, cover_cells(anneal->run, candidate));
}

static struct set lift(struct anneal *anneal, int device) {
    struct set cells = cover_cells(anneal->run, anneal->devices[device]);
    tallies_remove(anneal->tallies, cells);
    for (int i = 0; i < cells.count; i++) {
        int tile = cells.chunks[i].word;
        anneal->uncovered[tile] |= cells.chunks[i].bits & ~tally_covered(&anneal->tallies[tile]);
    }
    anneal->left += anneal->losses[device] = gain_of(anneal, cells);
    cover_spend(anneal->run, 3 * WORK_PER_CHUNK * cells.count);
    return cells;
}

static void offer(const struct anneal *anneal) {
    goal_offer(anneal->run, anneal->plan, anneal->devices, anneal->count, anneal->left);
}

/* With spare weight, a plan that is good enough is to be beaten next. */
static bool has_too_many(const struct anneal *anneal) {
    const struct cover_problem *problem = anneal->run->problem;
    return anneal->count > 0 && (anneal->count > goal_devices(problem, anneal->plan) ||
                                 (!goal_has_count(problem) && anneal->left <= problem->spare));
}

static void drop_if_within(struct anneal *anneal, int device, int limit) {
    const struct cover_problem *problem = anneal->run->problem;
    int64_t left = anneal->left;
    struct set cells = lift(anneal, device);
    if (anneal->losses[device] > limit) {
        put_cells(anneal, device, cells);
        return;
    }
    if (!goal_has_count(problem) && anneal->left > problem->spare) {
        goal_offer(anneal->run, anneal->plan, anneal->devices, anneal->count, left);
    }
    anneal->devices[device] = anneal->devices[--anneal->count];
    anneal->losses[device] = anneal->losses[anneal->count];
}

/* Sweeps with a rising limit on the loss. Losses only grow as devices go, so a device whose last
 * loss is over the limit needs no look. */
static void shed(struct anneal *anneal) {
    offer(anneal);
    for (int limit = 0; has_too_many(anneal) && cover_spend(anneal->run, anneal->count);
         limit += limit / 8 + 1) {
        for (int d = anneal->count;
             d-- > 0 && has_too_many(anneal) && cover_spend(anneal->run, 1);) {
            if (anneal->losses[d] <= limit) {
                drop_if_within(anneal, d, limit);
            }
        }
        offer(anneal);
    }
}

bool anneal_open(struct anneal *anneal, const struct cover_run *run, struct cover_plan *plan,
                 int64_t total) {
    int tiles = run->problem->tiling.count;
    *anneal = (struct anneal){run, plan, .total = total};
    anneal->tallies = arena_take(run->arena, tiles, sizeof *anneal->tallies);
    anneal->uncovered = arena_take(run->arena, tiles, sizeof *anneal->uncovered);
    return cover_spend(run, 0);
}

void anneal_start(struct anneal *anneal, const int *devices, int count) {
    const struct cover_run *run = anneal->run;
    int tiles = run->problem->tiling.count;
    anneal->count = 0;
    anneal->left = anneal->total;
    if (count > anneal->room) {
        anneal->room = count + count / 4;
        anneal->devices = arena_take(run->arena, anneal->room, sizeof *anneal->devices);
        anneal->losses = arena_take(run->arena, anneal->room, sizeof *anneal->losses);
    }
    if (!cover_spend(run, 50 * tiles)) {
        return;
    }
    for (int tile = 0; tile < tiles; tile++) {
        anneal->tallies[tile] = (struct tally){0};
        anneal->uncovered[tile] = run->problem->wanted[tile];
    }
    for (; anneal->count < count && cover_spend(run, 0); anneal->count++) {
        put(anneal, anneal->count, devices[anneal->count]);
        anneal->losses[anneal->count] = 0;
    }
    shed(anneal);
}

static void consider(struct anneal *anneal, struct option *best, int candidate) {
    if (candidate != best->candidate) {
        int gain = gain_of(anneal, cover_cells(anneal->run, candidate));
        *best = gain >= best->gain ? (struct option){candidate, gain} : *best;
    }
}

static int nudged(struct anneal *anneal, int candidate) {
    const struct geometry *geometry = anneal->run->problem->geometry;
    cover_spend(anneal->run, WORK_PER_TRY);
    return geometry->nudge(geometry, candidate, &anneal->rng);
}

static int random_bit(struct anneal *anneal, uint64_t bits) {
    int turn = (int)rng_below(&anneal->rng, 64);
    return bits >> turn ? turn + lowest_bit(bits >> turn) : lowest_bit(bits);
}

/* Tries some of the candidates that cover an uncovered cell. */
static void consider_uncovered(struct anneal *anneal, struct option *best) {
    enum { TRIES = 4 };
    int tiles = anneal->run->problem->tiling.count;
    int tile = (int)rng_below(&anneal->rng, tiles);
    int looks = 0;
    while (!anneal->uncovered[tile] && ++looks < 2 * tiles) {
        tile = looks < 64 ? (int)rng_below(&anneal->rng, tiles) : tile + 1 < tiles ? tile + 1 : 0;
    }
    if (!cover_spend(anneal->run, 2 * looks) || !anneal->uncovered[tile]) {
        return;
    }
    struct set set =
        cover_candidates(anneal->run, tile * 64 + random_bit(anneal, anneal->uncovered[tile]));
    int picks[TRIES];
    for (int i = 0; i < TRIES; i++) {
        struct chunk chunk = set.chunks[rng_below(&anneal->rng, set.count)];
        picks[i] = chunk.word * 64 + random_bit(anneal, chunk.bits);
    }
    for (int i = 0; i < TRIES && cover_spend(anneal->run, 0); i++) {
        consider(anneal, best, picks[i]);
    }
}

static struct option far_option(struct anneal *anneal) {
    struct option best = {-1, -1};
    if (anneal->hint_count > 0 && rng_below(&anneal->rng, 4)) {
        for (int i = 0; i < FAR_TRIES && cover_spend(anneal->run, 0); i++) {
            consider(anneal, &best, anneal->hints[rng_below(&anneal->rng, anneal->hint_count)]);
        }
        return best;
    }
    consider_uncovered(anneal, &best);
    for (int i = 0; i < FAR_TRIES && best.candidate >= 0 && cover_spend(anneal->run, 0); i++) {
        consider(anneal, &best, nudged(anneal, best.candidate));
    }
    return best;
}

static struct option near_option(struct anneal *anneal, int candidate) {
    struct option best = {-1, -1};
    for (int i = 0; i < NEAR_TRIES && cover_spend(anneal->run, 0); i++) {
        int other = nudged(anneal, candidate);
        if (other != candidate) {
            consider(anneal, &best, other);
        }
    }
    return best;
}

static int little_missed(struct anneal *anneal) {
    int best = (int)rng_below(&anneal->rng, anneal->count);
    for (int i = 1; i < CONTESTANTS; i++) {
        int other = (int)rng_below(&anneal->rng, anneal->count);
        best = anneal->losses[other] < anneal->losses[best] ? other : best;
    }
    return best;
}

static void move(struct anneal *anneal, int device, double temperature) {
    bool far = rng_below(&anneal->rng, MOVES_PER_FAR_MOVE) == 0;
    device = far ? little_missed(anneal) : device;
    int candidate = anneal->devices[device];
    lift(anneal, device);
    struct option option = far ? far_option(anneal) : near_option(anneal, candidate);
    int luck = __builtin_clzll(rng_next(&anneal->rng) | 1); /* about exponential */
    bool taken =
        option.candidate >= 0 && option.gain >= anneal->losses[device] - temperature * luck;
    put(anneal, device, taken ? option.candidate : candidate);
}

void anneal_run(struct anneal *anneal, double heat, uint64_t work) {
    const struct cover_run *run = anneal->run;
    const struct budget *budget = run->context->budget;
    uint64_t end = budget->work + work;
    while (anneal->count > 0 && budget->work < end && goal_is_open(run, anneal->plan)) {
        double usual = (double)(anneal->total - anneal->left) / anneal->count;
        for (int d = 0; d < anneal->count && budget->work < end && cover_spend(run, 0); d++) {
            double cooling = (double)(end - budget->work) / (double)work;
            move(anneal, d, heat * usual * cooling);
            if (anneal->count < 256) { /* a longer plan is copied only once a sweep */
                offer(anneal);
            }
        }
        shed(anneal);
    }
}

int64_t anneal_margin(const struct anneal *anneal) {
    int64_t sum = 0;
    for (int d = 0; d < anneal->count; d++) {
        sum += anneal->losses[d];
    }
    return anneal->count ? sum * 7 / 10 / anneal->count + 1 : anneal->total;
}
