/* The code with vector variants, at every level, against sums taken term by term. */
#include "solvers/core/rng.h"
#include "solvers/toggle/quarters/sieve.h"
#include "tests/unit/solvers/toggle_board.h"
#include "tests/unit/unit.h"

/* The level that a test was listed with. Skips the test if the processor lacks it. */
static enum cpu_level level_of(void **state) {
    enum cpu_level level = *(const enum cpu_level *)*state;
    toggle_require_level(level);
    return level;
}

static struct terms random_terms(struct heap *heap, int count, int rank, int heaviest) {
    struct rng rng = {(uint64_t)count * 64 + rank};
    struct terms terms = {heap_alloc(heap, count, sizeof *terms.items), count, rank};
    for (int i = 0; i < count; i++) {
        terms.items[i].signature = rng_next(&rng) & (((uint64_t)1 << rank) - 1);
        terms.items[i].weight = (int)rng_below(&rng, 2 * heaviest + 1) - heaviest;
    }
    return terms;
}

static int score_of(const struct terms *terms, uint64_t choice) {
    int score = 0;
    for (int i = 0; i < terms->count; i++) {
        struct term term = terms->items[i];
        score += __builtin_parityll(term.signature & choice) ? -term.weight : term.weight;
    }
    return score;
}

/* Splits on one bit after the other, from the top. */
static int32_t *all_scores(struct heap *heap, const struct terms *terms) {
    size_t size = (size_t)1 << terms->rank;
    int32_t *scores = heap_zeroed(heap, size, sizeof *scores);
    for (int i = 0; i < terms->count; i++) {
        scores[terms->items[i].signature] += terms->items[i].weight;
    }
    for (size_t bit = size / 2; bit > 0; bit /= 2) {
        for (size_t i = 0; i < size; i++) {
            if (i & bit) {
                scores[i - bit] += scores[i];
                scores[i] = scores[i - bit] - 2 * scores[i];
            }
        }
    }
    assert_int_equal(scores[size / 3], score_of(terms, size / 3));
    return scores;
}

struct auditor {
    struct walsh_visitor visitor;
    const int32_t *scores;
    uint64_t sum;   /* of the choices visited, plus 1 each */
    uint64_t order; /* depends on their order too */
};

static void audit(struct walsh_visitor *self, uint64_t choice, int score) {
    struct auditor *auditor = (struct auditor *)self;
    assert_true(score >= self->threshold && score == auditor->scores[choice]);
    auditor->sum += choice + 1;
    auditor->order = auditor->order * 1000003 + choice;
}

static struct auditor audited_scan(const struct terms *terms, const struct context *context,
                                   const int32_t *scores, int threshold) {
    struct auditor auditor = {{threshold, audit}, scores, 0, 0};
    assert_true(walsh_scan(terms, context, &auditor.visitor));
    return auditor;
}

static void assert_scans_agree(enum cpu_level level, struct heap *heap, const struct terms *terms) {
    const int32_t *scores = all_scores(heap, terms);
    int highest = INT32_MIN;
    for (size_t i = 0; i < (size_t)1 << terms->rank; i++) {
        highest = scores[i] > highest ? scores[i] : highest;
    }
    int threshold = terms->rank < 15 ? -highest / 4 : highest / 2;
    uint64_t sum = 0;
    for (size_t i = 0; i < (size_t)1 << terms->rank; i++) {
        sum += scores[i] >= threshold ? i + 1 : 0;
    }
    struct budget budget;
    struct context context = {&budget, heap, level};
    budget_start(&budget, BUDGET_NO_DEADLINE, BUDGET_NO_WORK_LIMIT);
    struct auditor auditor = audited_scan(terms, &context, scores, threshold);
    assert_int_equal(auditor.sum, sum);
    if (level != CPU_PORTABLE) {
        struct context portable = {&budget, heap, CPU_PORTABLE};
        assert_int_equal(auditor.order, audited_scan(terms, &portable, scores, threshold).order);
    }
    struct scored_choice maximum = {.score = -1};
    assert_true(walsh_maximise(terms, &context, &maximum));
    assert_true(highest < 0 || (maximum.score == highest && scores[maximum.choice] == highest));
}

static void scans_report_exactly_the_high_scores(void **state) {
    enum cpu_level level = level_of(state);
    static const int ranks[] = {0, 1, 5, 12, 13, 14, 16, 18, 20};
    static const int counts[] = {0, 1, 60, 600, 1500, 3000, 6000, 12000, 40000};
    for (size_t r = 0; r < sizeof ranks / sizeof *ranks; r++) {
        for (size_t c = 0; c < sizeof counts / sizeof *counts; c++) {
            for (int heaviest = 1; heaviest <= 1000; heaviest *= 1000) {
                struct heap heap = {0};
                struct terms terms = random_terms(&heap, counts[c], ranks[r], heaviest);
                assert_scans_agree(level, &heap, &terms);
                heap_release(&heap);
            }
        }
    }
}

/* All the weight lines up behind one choice, or against it, so a lane has to hold its sum. */
static void scores_at_the_edge_of_a_narrow_lane_are_exact(void **state) {
    enum cpu_level level = level_of(state);
    static const int norms[] = {127, 128, 255, 256, 32766, 32767, 32768, 65535, 65536, 1000000};
    for (size_t m = 0; m < sizeof norms / sizeof *norms; m++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            struct heap heap = {0};
            struct terms terms = random_terms(&heap, 100, 16, 1);
            for (int i = 0; i < terms.count; i++) {
                int size = (norms[m] + i) / terms.count;
                bool odd = __builtin_parityll(terms.items[i].signature & 0xB5A7);
                terms.items[i].weight = sign * (odd ? -size : size);
            }
            assert_int_equal(score_of(&terms, 0xB5A7), sign * norms[m]);
            assert_scans_agree(level, &heap, &terms);
            heap_release(&heap);
        }
    }
}

/* Small weights that line up within a quarter of each block saturate a byte. */
static void saturated_bytes_lose_no_score(void **state) {
    enum cpu_level level = level_of(state);
    for (int count = 120; count <= 900; count += 13) {
        struct heap heap = {0};
        struct terms terms = random_terms(&heap, count, 16, 1);
        for (int i = 0; i < count; i++) {
            struct term *term = &terms.items[i];
            term->signature &= ~(uint64_t)0x600;
            term->weight = __builtin_parityll(term->signature & 0xB1A7) ? -1 : 1;
        }
        assert_scans_agree(level, &heap, &terms);
        heap_release(&heap);
    }
}

static void the_scorer_agrees_with_the_sum(void **state) {
    enum cpu_level level = level_of(state);
    struct rng rng = {1};
    for (int round = 0; round < 60; round++) {
        struct heap heap = {0};
        struct budget budget;
        struct scorer scorer;
        struct terms terms = random_terms(&heap, 7 * round, 32 - round % 32, 1 << (round % 20));
        budget_start(&budget, BUDGET_NO_DEADLINE, BUDGET_NO_WORK_LIMIT);
        assert_true(
            scorer_start(&terms, &(struct context){&budget, &heap, .level = level}, &scorer));
        for (int i = 0; i < 50; i++) {
            uint32_t choice = rng_next(&rng) >> (64 - terms.rank);
            assert_int_equal(scorer_score(&scorer, choice), score_of(&terms, choice));
        }
        heap_release(&heap);
    }
}

static void the_sieve_passes_exactly_the_high_grades(void **state) {
    enum cpu_level level = level_of(state);
    struct rng rng = {2};
    uint8_t grades[256 + 3] = {0};
    uint32_t projections[2][SIEVE_BATCH];
    for (int i = 0; i < SIEVE_BATCH; i++) {
        grades[i % 256] = rng_next(&rng);
        projections[0][i] = rng_next(&rng);
        projections[1][i] = rng_next(&rng);
    }
    struct sieve sieves[] = {{grades, 255}, {grades, 63}};
    for (int count = SIEVE_BATCH; count >= 0; count -= 1 + count / 16) {
        struct sieve_input inputs[] = {{&sieves[0], projections[0], rng_next(&rng)},
                                       {&sieves[1], projections[1], rng_next(&rng)}};
        int need = (int)rng_below(&rng, 512);
        uint32_t places[SIEVE_BATCH];
        int passed = toggle_sieve_pass(level, inputs, count, need, places);
        int expected = 0;
        for (int i = 0; i < count; i++) {
            int sum = grades[(projections[0][i] ^ inputs[0].shift) % 256] +
                      grades[(projections[1][i] ^ inputs[1].shift) % 64];
            assert_true(sum < need || (expected < passed && (int)places[expected++] == i));
        }
        assert_int_equal(passed, expected);
    }
}

static int run_at(const char *name, enum cpu_level level) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(scans_report_exactly_the_high_scores, &level),
        cmocka_unit_test_prestate(scores_at_the_edge_of_a_narrow_lane_are_exact, &level),
        cmocka_unit_test_prestate(saturated_bytes_lose_no_score, &level),
        cmocka_unit_test_prestate(the_scorer_agrees_with_the_sum, &level),
        cmocka_unit_test_prestate(the_sieve_passes_exactly_the_high_grades, &level),
    };
    print_message("%s kernels\n", name);
    return cmocka_run_group_tests_name(name, tests, NULL, NULL);
}

int main(void) {
    int failures = run_at("portable", CPU_PORTABLE);
    failures += run_at("AVX2", CPU_AVX2);
    failures += run_at("AVX-512", CPU_AVX512);
    return failures;
}
