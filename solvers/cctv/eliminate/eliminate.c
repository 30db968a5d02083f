/* Variable elimination.
 *
 * Each camera in turn, the one with the smallest table first, sums the factors that it is in and
 * replaces them with the least cost for each combination of its neighbours' facings. Choosing the
 * best facings in the reverse order then gives an optimum. The cost is the size of the tables:
 * exponential in a camera's neighbours, but linear in the cameras. Two things keep neighbours few:
 * each result is taken apart where it can be (table.c), and beaten facings go (dead_ends.c).
 *
 * If even the smallest table would pass the limit, the camera's factors are dealt into several
 * piles, and it takes its best facing in each on its own (mini-buckets). That can only lower the
 * cost, so the result is a bound. To lose little, costs are first shifted between the piles until
 * all agree on what each facing is worth; the shifts sum to zero.
 */
#include "solvers/cctv/eliminate/eliminate.h"

#include <limits.h>

#include "solvers/cctv/eliminate/dead_ends.h"
#include "solvers/cctv/eliminate/tabulate.h"

/* Narrower cameras are cheaper to eliminate than to winnow. */
enum { WINNOW_WIDTH = 8 * CCTV_WIDTH_OF_BIT };

/* A range of a bucket's factors. */
struct pile {
    int begin;
    int end;
    int size;
    int shifts[CCTV_MOST_FACINGS];
};

/* Fills each pile with all the factors that still fit, and returns the number of piles. */
static int deal(struct cctv_network *network, struct cctv_bucket *bucket, int most_width,
                struct pile *piles) {
    int count = 0;
    for (int dealt = 0; dealt < bucket->factor_count; count++) {
        struct pile pile = {.begin = dealt, .size = 1};
        network->stamp++;
        for (int i = dealt, width = 0; i < bucket->factor_count; i++) {
            struct cctv_factor *factor = bucket->factors[i];
            int wider = width + cctv_network_unstamped(network, &factor->table);
            if (wider <= most_width) {
                width = wider;
                pile.size *= cctv_network_stamp(network, &factor->table);
                bucket->factors[i] = bucket->factors[dealt];
                bucket->factors[dealt++] = factor;
            }
        }
        pile.end = dealt;
        piles[count] = pile;
    }
    return count;
}

static bool match_piles(struct cctv_network *network, const struct cctv_bucket *bucket,
                        struct pile *piles, int count) {
    int totals[CCTV_MOST_FACINGS] = {0};
    for (struct pile *pile = piles; pile < piles + count; pile++) {
        if (!cctv_network_sum(network, bucket, pile->begin, pile->end, pile->size)) {
            return false;
        }
        cctv_bench_margins(&network->bench, pile->shifts);
        for (int k = 0; k < bucket->digit.count; k++) {
            totals[k] += pile->shifts[k];
        }
    }
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < bucket->digit.count; k++) {
            int share = totals[k] / (count - i);
            totals[k] -= share;
            piles[i].shifts[k] = share - piles[i].shifts[k];
        }
    }
    return true;
}

static bool eliminate_camera(struct cctv_network *network, int camera, int most_width) {
    struct cctv_bucket bucket;
    struct pile piles[CCTV_MOST_FACTORS];
    if (!cctv_network_collect(network, camera, &bucket)) {
        return false;
    }
    int count = deal(network, &bucket, most_width, piles);
    network->relaxed |= count > 1;
    if (count > 1 && !match_piles(network, &bucket, piles, count)) {
        return false;
    }
    for (const struct pile *pile = piles; pile < piles + count; pile++) {
        if (!cctv_network_sum(network, &bucket, pile->begin, pile->end, pile->size)) {
            return false;
        }
        cctv_bench_minimise(&network->bench, pile->shifts);
        if (!cctv_network_deposit(network)) {
            return false;
        }
    }
    for (int i = 0; i < bucket.neighbour_count; i++) {
        cctv_network_touch(network, bucket.neighbours[i]);
    }
    return true;
}

/* Gives an eliminated camera its best facing, given the places of those eliminated after it. */
static void read_back(const struct cctv_node *node, uint8_t *places) {
    int camera = node->digit.camera;
    int best = 0;
    int least = INT_MAX;
    for (int rest = node->digit.places; rest; rest &= rest - 1) {
        places[camera] = __builtin_ctz(rest);
        int cost = 0;
        for (const struct cctv_link *link = node->links; link; link = link->next) {
            cost += cctv_table_cost(&link->factor->table, places);
        }
        best = cost < least ? places[camera] : best;
        least = cost < least ? cost : least;
    }
    places[camera] = best;
}

bool cctv_suits_elimination(const struct cctv_model *model) {
    enum { FEW_CAMERAS = 16, CROSSINGS_EACH = 3, MOST_CAMERAS = 30000 };
    return model->camera_count <= FEW_CAMERAS ||
           (model->camera_count <= MOST_CAMERAS &&
            model->crossing_count <= CROSSINGS_EACH * model->camera_count);
}

enum cctv_outcome cctv_eliminate(struct cctv_run *run, const struct cctv_model *model, int bits,
                                 uint8_t *facings, int *bound) {
    struct arena_mark mark = run->arena.top;
    int most_width = bits * CCTV_WIDTH_OF_BIT;
    int *order = arena_take(&run->arena, model->camera_count, sizeof *order);
    uint8_t *places = arena_take(&run->arena, model->camera_count, sizeof *places);
    struct cctv_network network;
    bool going = cctv_tabulate(run, model, most_width, &network);
    for (int rank = 0; going && rank < model->camera_count; rank++) {
        going = cctv_winnow(&network, most_width < WINNOW_WIDTH ? most_width : WINNOW_WIDTH);
        if (going) {
            order[rank] = cctv_network_draw(&network);
            going = eliminate_camera(&network, order[rank], most_width);
        }
    }
    for (int rank = model->camera_count - 1; going && rank >= 0; rank--) {
        read_back(&network.nodes[order[rank]], places);
        const struct cctv_camera *camera = &model->cameras[order[rank]];
        facings[camera->id] = camera->facings[places[order[rank]]];
        going = cctv_spend(run, 200);
    }
    arena_release(&run->arena, mark);
    if (!going) {
        return CCTV_GAVE_UP;
    }
    *bound = network.constant > 0 ? (int)network.constant : 0;
    return network.relaxed ? CCTV_BOUNDED : CCTV_SOLVED;
}
