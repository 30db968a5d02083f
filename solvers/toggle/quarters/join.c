/* On most boards any two projections belong to exactly one null vector. Where x or x + 1 divides
 * the board's polynomial, two quarters may see a bit or two in common, which makes the key, and
 * miss a bit or two, which are free. All of this is linear, so it is tabulated a byte at a time.
 */
#include "solvers/toggle/quarters/join.h"

static uint64_t both_projections(const struct quarter *low, const struct quarter *high,
                                 uint64_t choice) {
    return quarter_project(low, choice) | (uint64_t)quarter_project(high, choice) << 32;
}

uint64_t toggle_join_others(const struct join *join, uint64_t choice) {
    return both_projections(join->quarter[2], join->quarter[3], choice);
}

uint64_t toggle_join_choice(const struct join *join, uint32_t first, uint32_t second) {
    return echelon_reduce(&join->echelon, (struct tagged_vector){first | (uint64_t)second << 32, 0})
        .tag;
}

static void eliminate(struct join *join, int nullity) {
    join->echelon.pivots = 0;
    join->free_count = 0;
    for (int i = 0; i < nullity; i++) {
        uint64_t choice = (uint64_t)1 << i;
        struct tagged_vector pair = {both_projections(join->quarter[0], join->quarter[1], choice),
                                     choice};
        pair = echelon_reduce(&join->echelon, pair);
        if (pair.vector) {
            echelon_add(&join->echelon, pair);
        } else {
            join->free[join->free_count++] = pair.tag;
        }
    }
}

static void tabulate(struct join *join, int side) {
    for (int bit = 0; bit < join->quarter[side]->terms.rank; bit++) {
        struct tagged_vector unit = {(uint64_t)1 << (32 * side + bit), 0};
        unit = echelon_reduce(&join->echelon, unit);
        join->key_bits |= unit.vector;
        uint64_t others = toggle_join_others(join, unit.tag);
        struct join_part *table = join->by_byte[side][bit / 8];
        for (int known = 1 << (bit % 8), i = 0; i < known; i++) {
            table[known + i] =
                (struct join_part){table[i].key ^ unit.vector, table[i].others ^ others};
        }
    }
}

void toggle_join_start(const struct quarter *quarters, int nullity, int first, int second,
                       struct join *join) {
    join->quarter[0] = &quarters[first];
    join->quarter[1] = &quarters[second];
    for (int i = 0, next = 2; i < QUARTERS; i++) {
        if (i != first && i != second) {
            join->quarter[next++] = &quarters[i];
        }
    }
    eliminate(join, nullity);
    join->key_bits = 0;
    for (int side = 0; side < 2; side++) {
        for (int byte = 0; byte < 4; byte++) {
            join->by_byte[side][byte][0] = (struct join_part){0};
        }
        tabulate(join, side);
    }
}
