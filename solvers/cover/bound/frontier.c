#include "solvers/cover/bound/frontier.h"

#include <string.h>

enum { MOST_WORDS = FRONTIER_MOST_WIDTH / 64, NO_SLOT = -1, NO_STEP = -1 };
enum { BUCKETS = 1024, LEADERS = 32 };

/* A device in a way, and the one before it. */
struct step {
    int column;
    int previous;
};

struct way {
    int64_t waste;
    int64_t cost;
    struct step last; /* its column is NO_STEP once it is in the trail, at `previous` */
};

/* Each row of the frontier has a slot, which is its bit in what a way covers. */
struct layer {
    int count;
    struct way *ways;
    uint64_t *covered;
};

struct move {
    uint64_t covers[MOST_WORDS];
    int64_t waste; /* if none of that is covered yet */
    int cost;
    int column;
};

struct sweep {
    const struct cover_run *run;
    const struct quilt *quilt;
    const struct patch *patch;
    int words;
    int beam;
    int64_t most_waste;  /* of a way that is kept */
    int64_t least_aside; /* the least waste of a way that was set aside */
    int64_t cutoff;      /* within this layer: ways with this much are set aside */

    int *slots; /* by place */
    uint64_t taken[MOST_WORDS];
    int slot_prices[FRONTIER_MOST_WIDTH];
    VECTOR(struct move) moves;
    VECTOR(struct step) trail;
    struct layer now;
    struct layer next;
    int *table; /* of `next`: 0, or an index plus 1 */
    int mask;
};

static int slot_of(struct sweep *sweep, int row) {
    int *slot = &sweep->slots[sweep->quilt->places[row]];
    if (*slot == NO_SLOT) {
        int w = 0;
        while (sweep->taken[w] == UINT64_MAX) {
            w++;
        }
        *slot = w * 64 + lowest_bit(~sweep->taken[w]);
        sweep->taken[w] |= bit_of(*slot);
        sweep->slot_prices[*slot] = sweep->quilt->prices->whole[row];
    }
    return *slot;
}

static bool includes(const uint64_t *outer, const uint64_t *inner, int words) {
    uint64_t outside = 0;
    for (int w = 0; w < words; w++) {
        outside |= inner[w] & ~outer[w];
    }
    return !outside;
}

/* Adds a move unless another covers as much of what is to come for no more, and drops those that it
 * outdoes. */
static void add_move(struct sweep *sweep, const struct move *move) {
    struct move *moves = sweep->moves.items;
    cover_spend(sweep->run, 4 * sweep->moves.count);
    for (int m = sweep->moves.count; m-- > 0;) {
        if (moves[m].cost <= move->cost && includes(moves[m].covers, move->covers, sweep->words)) {
            return;
        }
        if (move->cost <= moves[m].cost && includes(move->covers, moves[m].covers, sweep->words)) {
            moves[m] = moves[--sweep->moves.count];
        }
    }
    moves[sweep->moves.count++] = *move;
}

static struct move move_of(struct sweep *sweep, int column, int place) {
    const struct quilt *quilt = sweep->quilt;
    const struct groups *columns = &quilt->prices->model->columns;
    struct move move = {.column = column};
    int64_t unpriced = PRICE_OF_DEVICE;
    int inside = 0;
    for (int i = 0; i < groups_size(columns, column); i++) {
        int row = groups_items(columns, column)[i];
        int price = quilt->prices->whole[row];
        unpriced -= price;
        if (quilt->labels[row] == sweep->patch->label) {
            inside++;
            move.cost += price;
            if (quilt->places[row] >= place) {
                int slot = slot_of(sweep, row);
                move.covers[slot >> 6] |= bit_of(slot);
                move.waste -= price;
            }
        }
    }
    move.cost += (int)(unpriced * inside / groups_size(columns, column));
    move.waste += move.cost;
    cover_spend(sweep->run, 20 + 4 * groups_size(columns, column));
    return move;
}

static bool list_moves(struct sweep *sweep, int row) {
    const struct groups *rows = &sweep->quilt->prices->model->rows;
    sweep->moves.count = 0;
    if (!VECTOR_RESERVE(sweep->run->arena, &sweep->moves, groups_size(rows, row))) {
        return false;
    }
    for (int i = 0; i < groups_size(rows, row) && cover_spend(sweep->run, 0); i++) {
        struct move move = move_of(sweep, groups_items(rows, row)[i], sweep->quilt->places[row]);
        add_move(sweep, &move);
    }
    return cover_spend(sweep->run, 0);
}

static int *place_of(const struct sweep *sweep, const uint64_t *covered) {
    uint64_t hash = 0;
    for (int w = 0; w < sweep->words; w++) {
        hash = (hash ^ hash >> 29 ^ covered[w]) * 0x9E3779B97F4A7C15U;
    }
    for (uint64_t at = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U >> 40;; at++) {
        int *place = &sweep->table[at & sweep->mask];
        const uint64_t *other = sweep->next.covered + (*place ? *place - 1 : 0) * sweep->words;
        if (!*place ||
            (includes(other, covered, sweep->words) && includes(covered, other, sweep->words))) {
            return place;
        }
    }
}

static void move_way(const struct sweep *sweep, struct layer *layer, int from, int to) {
    layer->ways[to] = layer->ways[from];
    for (int w = 0; w < sweep->words; w++) {
        layer->covered[to * sweep->words + w] = layer->covered[from * sweep->words + w];
    }
}

/* Makes the table of `next` afresh, with room for so many ways. */
static void index_next(struct sweep *sweep, int64_t room) {
    room = room < 2 * sweep->beam ? room : 2 * sweep->beam;
    for (sweep->mask = 15; sweep->mask < 2 * room;) {
        sweep->mask = 2 * sweep->mask + 1;
    }
    memset(sweep->table, 0, (sweep->mask + 1) * sizeof *sweep->table);
    for (int i = 0; i < sweep->next.count; i++) {
        *place_of(sweep, sweep->next.covered + i * sweep->words) = i + 1;
    }
    cover_spend(sweep->run, sweep->mask / 8 + 15 * sweep->next.count);
}

/* Keeps the least wasteful ways of `next` that fit the beam, to within a bucket. */
static void set_aside(struct sweep *sweep) {
    struct layer *next = &sweep->next;
    int64_t least = INT64_MAX;
    int64_t most = 0;
    for (int i = 0; i < next->count; i++) {
        least = next->ways[i].waste < least ? next->ways[i].waste : least;
        most = next->ways[i].waste > most ? next->ways[i].waste : most;
    }
    int shift = 0;
    while ((most - least) >> shift >= BUCKETS) {
        shift++;
    }
    int counts[BUCKETS] = {0};
    for (int i = 0; i < next->count; i++) {
        counts[(next->ways[i].waste - least) >> shift]++;
    }
    int last = 0;
    int room = sweep->beam;
    while (counts[last] < room) {
        room -= counts[last++];
    }
    int count = 0;
    for (int i = 0; i < next->count; i++) {
        int64_t waste = next->ways[i].waste;
        int64_t bucket = (waste - least) >> shift;
        if (bucket < last || (bucket == last && room-- > 0)) {
            move_way(sweep, next, i, count++);
        } else if (waste < sweep->cutoff) {
            sweep->cutoff = waste;
        }
    }
    cover_spend(sweep->run, 300 + 12 * next->count);
    next->count = count;
    sweep->least_aside = sweep->cutoff < sweep->least_aside ? sweep->cutoff : sweep->least_aside;
}

static void offer(struct sweep *sweep, struct way way, const uint64_t *covered) {
    struct layer *next = &sweep->next;
    int *place = place_of(sweep, covered);
    if (!*place) {
        memcpy(next->covered + next->count * sweep->words, covered, sweep->words * sizeof *covered);
        *place = ++next->count;
    } else if (next->ways[*place - 1].waste <= way.waste) {
        return;
    }
    next->ways[*place - 1] = way;
    if (next->count == 2 * sweep->beam) {
        set_aside(sweep);
        index_next(sweep, 2 * sweep->beam);
    }
}

/* Takes one way past the row in `slot`. Returns the work. */
static int branch(struct sweep *sweep, int index, int slot) {
    struct way way = sweep->now.ways[index];
    const uint64_t *before = sweep->now.covered + index * sweep->words;
    uint64_t after[MOST_WORDS] = {0};
    if (before[slot >> 6] & bit_of(slot)) {
        memcpy(after, before, sweep->words * sizeof *after);
        after[slot >> 6] ^= bit_of(slot);
        offer(sweep, way, after);
        return 35;
    }
    int work = 0;
    for (int m = 0; m < sweep->moves.count; m++) {
        const struct move *move = &sweep->moves.items[m];
        int64_t limit = sweep->most_waste < sweep->cutoff ? sweep->most_waste + 1 : sweep->cutoff;
        int64_t waste = way.waste + move->waste;
        for (int w = 0; w < sweep->words && waste < limit; w++) {
            after[w] = before[w] | move->covers[w];
            for (uint64_t twice = before[w] & move->covers[w]; twice; twice &= twice - 1) {
                waste += sweep->slot_prices[w * 64 + lowest_bit(twice)];
                work += 2;
            }
        }
        work += 8;
        if (waste < limit) {
            after[slot >> 6] ^= bit_of(slot);
            offer(sweep,
                  (struct way){waste, way.cost + move->cost, {move->column, way.last.previous}},
                  after);
            work += 35;
        }
    }
    return work;
}

/* Drops the ways for which one that costs no more covers as much. It would take too long to
 * compare all pairs, so each way meets a few leaders, and those that win move to the front. */
static void drop_outdone(struct sweep *sweep) {
    struct layer *next = &sweep->next;
    int leaders[LEADERS];
    int leader_count = 0;
    int count = 0;
    int words = sweep->words;
    for (int i = 0; i < next->count; i++) {
        int l = 0;
        while (l < leader_count &&
               (next->ways[leaders[l]].cost > next->ways[i].cost ||
                !includes(next->covered + leaders[l] * words, next->covered + i * words, words))) {
            l++;
        }
        cover_spend(sweep->run, 5 + 2 * l);
        if (l < leader_count) {
            int winner = leaders[l];
            leaders[l] = leaders[l / 2];
            leaders[l / 2] = winner;
            continue;
        }
        leaders[leader_count < LEADERS ? leader_count++ : LEADERS / 2 + count % (LEADERS / 2)] =
            count;
        move_way(sweep, next, i, count++);
    }
    next->count = count;
}

static bool record_steps(struct sweep *sweep) {
    if (!VECTOR_RESERVE(sweep->run->arena, &sweep->trail, sweep->next.count)) {
        return false;
    }
    for (int i = 0; i < sweep->next.count; i++) {
        struct step *last = &sweep->next.ways[i].last;
        if (last->column != NO_STEP) {
            sweep->trail.items[sweep->trail.count] = *last;
            *last = (struct step){NO_STEP, sweep->trail.count++};
        }
    }
    return true;
}

static bool pass_row(struct sweep *sweep, int row) {
    if (!list_moves(sweep, row)) {
        return false;
    }
    int slot = slot_of(sweep, row);
    sweep->next.count = 0;
    sweep->cutoff = INT64_MAX;
    index_next(sweep, (int64_t)sweep->now.count * sweep->moves.count);
    for (int i = 0; i < sweep->now.count; i++) {
        if (!cover_spend(sweep->run, branch(sweep, i, slot))) {
            return false;
        }
    }
    drop_outdone(sweep);
    if (sweep->next.count > sweep->beam) {
        set_aside(sweep);
    }
    sweep->taken[slot >> 6] ^= bit_of(slot);
    bool recorded = record_steps(sweep);
    struct layer passed = sweep->now;
    sweep->now = sweep->next;
    sweep->next = passed;
    return recorded;
}

static struct layer take_layer(const struct sweep *sweep) {
    struct layer layer = {0};
    layer.ways = arena_take(sweep->run->arena, 2 * sweep->beam, sizeof *layer.ways);
    layer.covered = arena_take(sweep->run->arena, 2 * sweep->beam * sweep->words, sizeof(uint64_t));
    return layer;
}

static bool pass_all(struct sweep *sweep) {
    const struct patch *patch = sweep->patch;
    sweep->slots = arena_take(sweep->run->arena, patch->count, sizeof *sweep->slots);
    sweep->table = arena_take(sweep->run->arena, 8 * sweep->beam + 16, sizeof *sweep->table);
    sweep->now = take_layer(sweep);
    sweep->next = take_layer(sweep);
    if (!cover_spend(sweep->run, 0)) {
        return false;
    }
    memset(sweep->slots, NO_SLOT, patch->count * sizeof *sweep->slots);
    memset(sweep->now.covered, 0, sweep->words * sizeof *sweep->now.covered);
    sweep->now.ways[sweep->now.count++] = (struct way){.last = {NO_STEP, NO_STEP}};
    for (int r = 0; r < patch->count && sweep->now.count > 0; r++) {
        if (!pass_row(sweep, patch->rows[r])) {
            return false;
        }
    }
    return true;
}

static void take_cover(const struct sweep *sweep, struct patch *patch) {
    patch->best = sweep->now.ways[0].waste;
    patch->devices = 0;
    for (int s = sweep->now.ways[0].last.previous; s != NO_STEP;
         s = sweep->trail.items[s].previous) {
        patch->columns[patch->devices++] = sweep->trail.items[s].column;
    }
}

void frontier_search(const struct cover_run *run, const struct quilt *quilt, struct patch *patch,
                     int beam) {
    struct sweep sweep = {.run = run,
                          .quilt = quilt,
                          .patch = patch,
                          .words = (patch->width + 63) / 64,
                          .beam = beam,
                          .most_waste = patch->best - (patch->closed ? PRICE_OF_DEVICE : 1),
                          .least_aside = INT64_MAX};
    struct arena_mark mark = run->arena->top;
    if (pass_all(&sweep)) {
        if (sweep.now.count > 0) {
            take_cover(&sweep, patch);
        }
        patch_raise(patch, sweep.least_aside < patch->best ? sweep.least_aside : patch->best);
    }
    arena_release(run->arena, mark);
}
