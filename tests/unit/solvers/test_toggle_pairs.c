/* The search by segments, against scoring every pair of a band. */
#include <stdlib.h>

#include "solvers/toggle/quarters/segments.h"
#include "tests/unit/solvers/toggle_board.h"
#include "tests/unit/solvers/workspace.h"
#include "tests/unit/unit.h"

enum { DEPTH = 9, SIEVE_BITS = 12, BANDS = 8 };

struct bench {
    struct workspace workspace;
    struct toggle_search search;
    struct quarter quarters[QUARTERS];
    struct sieve sieves[QUARTERS];
    struct segmented_list lists[QUARTERS];
    struct join join;
    struct pairing pairing;
};

static void list_quarters(struct bench *bench, const struct grid *board) {
    struct heap *heap = &bench->workspace.heap;
    struct toggle_search *search = &bench->search;
    uint8_t *marks = heap_alloc(heap, grid_size(board), 1);
    search->context = bench->workspace.context;
    assert_true(toggle_chase(board, heap, &search->chase));
    assert_true(toggle_search_start(search, marks, toggle_chase_mark(&search->chase, NULL, marks)));
    for (int i = 0; i < QUARTERS; i++) {
        assert_true(toggle_quarter_start(search, i, &bench->quarters[i]));
        assert_true(toggle_quarter_list(&search->context, DEPTH, &bench->quarters[i]));
    }
    bench->pairing.unit = toggle_sieve_unit(bench->quarters);
    for (int i = 0; i < QUARTERS; i++) {
        assert_true(toggle_sieve_start(&bench->quarters[i], bench->pairing.unit, SIEVE_BITS, heap,
                                       &bench->sieves[i]));
    }
}

/* Takes the key of the best partner. */
static void start_pairing(struct bench *bench, int first, int second) {
    struct heap *heap = &bench->workspace.heap;
    const struct quarter *quarter = &bench->quarters[second];
    struct partners partners = {0,
                                heap_alloc(heap, quarter->count, sizeof(struct projection)),
                                {heap_alloc(heap, quarter->count, sizeof(uint32_t)),
                                 heap_alloc(heap, quarter->count, sizeof(uint32_t))}};
    toggle_join_start(bench->quarters, bench->search.chase.nullity, first, second, &bench->join);
    bench->pairing.join = &bench->join;
    bench->pairing.key = join_part_of(&bench->join, 1, quarter->list[0].bits).key;
    for (int i = 0; i < quarter->count; i++) {
        struct join_part part = join_part_of(&bench->join, 1, quarter->list[i].bits);
        partners.projections[partners.count] = quarter->list[i];
        partners.others[0][partners.count] = (uint32_t)part.others;
        partners.others[1][partners.count] = (uint32_t)(part.others >> 32);
        partners.count += part.key == bench->pairing.key;
    }
    bench->pairing.partners = partners;
    for (int i = 0; i < 2; i++) {
        bench->pairing.fine[i] = &bench->sieves[bench->join.quarter[2 + i] - bench->quarters];
    }
}

static void score_partners(const struct pairing *pairing, struct leader leader,
                           struct places partners, struct find *find) {
    for (int i = partners.from; i < partners.to; i++) {
        uint64_t choice =
            leader.free_choice ^ toggle_join_choice(pairing->join, leader.projection.bits,
                                                    pairing->partners.projections[i].bits);
        int total = leader.projection.gain + pairing->partners.projections[i].gain;
        for (int other = 0; other < 2; other++) {
            total += quarter_gain(pairing->join->quarter[2 + other],
                                  pairing->partners.others[other][i] ^
                                      (uint32_t)(leader.others >> (32 * other)));
        }
        *find = total > find->total ? (struct find){total, choice} : *find;
    }
}

static struct find score_band(const struct pairing *pairing, int total) {
    const struct quarter *first = pairing->join->quarter[0];
    struct find find = {total, 0};
    struct places partners;
    for (int i = 0; i < first->count &&
                    toggle_leaders_partners(pairing, first->list[i].gain, total, &partners);
         i++) {
        struct join_part part = join_part_of(pairing->join, 0, first->list[i].bits);
        struct leader leader = {first->list[i], 0, part.others};
        bool more = part.key == pairing->key;
        for (uint64_t step = 1; more; more = leader_next(&leader, pairing->join, step++)) {
            score_partners(pairing, leader, partners, &find);
        }
    }
    return find;
}

/* The total to beat is as high as can be, so that the fewest pairs pass. True if any pair won. */
static bool assert_band_agrees(struct bench *bench) {
    int total = score_band(&bench->pairing, 0).total - 1;
    struct segmented_list *lists[] = {&bench->lists[bench->join.quarter[2] - bench->quarters],
                                      &bench->lists[bench->join.quarter[3] - bench->quarters]};
    struct find expected = score_band(&bench->pairing, total);
    struct find find = {total, 0};
    assert_true(toggle_segments_try(&bench->pairing, lists, &bench->search.context, &find));
    assert_int_equal(find.total, expected.total);
    assert_int_equal(find.choice, expected.choice);
    return find.total > total;
}

/* The boards have plain joins, keys and free bits, heavy weights, and ties. */
static void segments_find_the_first_best_pair_of_each_band(void **state) {
    (void)state;
    static const int cases[][3] = {
        {30, 30, 50}, {23, 47, 50}, {19, 19, 50}, {619, 30, 50}, {39, 39, 100}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct grid board = toggle_board(cases[i][0], cases[i][1]);
        struct bench *bench = calloc(1, sizeof *bench);
        int wins = 0;
        assert_non_null(bench);
        toggle_board_scramble(&board, cases[i][2], &(struct rng){i});
        workspace_open(&bench->workspace, BUDGET_NO_WORK_LIMIT);
        workspace_use_cores(&bench->workspace, 1 + (i == 0));
        list_quarters(bench, &board);
        for (int first = 0; first < QUARTERS; first++) {
            start_pairing(bench, first, (first + 1 + (int)i % 3) % QUARTERS);
            int top = 4 * bench->quarters[first].top;
            for (int band = 0; band < BANDS; band++) {
                bench->pairing.band_top = top - band * top / (2 * BANDS);
                bench->pairing.band_bottom = top - (band + 1) * top / (2 * BANDS);
                wins += assert_band_agrees(bench);
            }
        }
        assert_in_range(wins, BANDS / 2, QUARTERS * BANDS);
        workspace_close(&bench->workspace);
        free(bench);
        free(board.cells);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(segments_find_the_first_best_pair_of_each_band),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
