/* Each technique on its own, against brute force. */
#include <limits.h>

#include "solvers/cctv/eliminate/eliminate.h"
#include "solvers/cctv/improve/anneal.h"
#include "solvers/cctv/improve/polish.h"
#include "solvers/cctv/lp/bound.h"
#include "solvers/cctv/lp/branch_and_cut.h"
#include "solvers/cctv/lp/cycles.h"
#include "solvers/cctv/lp/zero_half.h"
#include "solvers/cctv/presolve/compact.h"
#include "solvers/cctv/presolve/components.h"
#include "solvers/cctv/presolve/dominance.h"
#include "tests/unit/solvers/cctv_plans.h"
#include "tests/unit/unit.h"

enum { PLANS = 2000, CAMERAS = 6 };

static void open_compact(struct rig *rig, struct grid grid) {
    rig_open(rig, grid);
    assert_true(cctv_compact(&rig->run, &rig->model, rig->marks));
}

/* A compact model with at least one camera. */
static void open_small(struct rig *rig, struct rng *rng) {
    for (open_compact(rig, plan_small(rng, CAMERAS)); rig->model.camera_count == 0;
         open_compact(rig, plan_small(rng, CAMERAS))) {
        rig_close(rig);
    }
}

static void turn_at_random(struct rig *rig, struct rng *rng) {
    for (int i = 0; i < rig->model.camera_count; i++) {
        const struct cctv_camera *camera = &rig->model.cameras[i];
        rig->marks[camera->id] = camera->facings[rng_below(rng, camera->count)];
    }
}

static float random_share(struct rng *rng) {
    return (float)rng_below(rng, 1001) / 1000;
}

static void the_model_counts_as_the_rules_do(void **state) {
    (void)state;
    struct rng rng = {1};
    for (int n = 0; n < PLANS; n++) {
        struct rig rig;
        int cols = 1 + (int)rng_below(&rng, 200); /* across the words of a bit plane */
        rig_open(&rig, plan_random(&rng, 1 + (int)rng_below(&rng, 12), cols, n % 4 * n % 200,
                                   1 + n % 7 * n % 150, "11223345"));
        turn_at_random(&rig, &rng);
        assert_int_equal(rig_cost(&rig, &rig.model), plan_replay(&rig.grid, rig.marks));
        rig_close(&rig);
    }
}

static void compaction_keeps_every_cost(void **state) {
    (void)state;
    struct rng rng = {2};
    for (int n = 0; n < PLANS; n++) {
        struct rig rig;
        rig_open(&rig, plan_random(&rng, 14, 14, n % 200, 20 + n % 130, "1122334"));
        for (int round = 0; round < 4; round++) {
            for (int i = 0; i < rig.model.camera_count; i++) {
                struct cctv_camera *camera = &rig.model.cameras[i];
                int all = (1 << camera->count) - 1;
                cctv_camera_keep(camera, rng_below(&rng, 2) ? all : 1 + (int)rng_below(&rng, all));
            }
            assert_true(cctv_compact(&rig.run, &rig.model, rig.marks));
            turn_at_random(&rig, &rng);
            assert_int_equal(rig_cost(&rig, &rig.model), plan_replay(&rig.grid, rig.marks));
        }
        rig_close(&rig);
    }
}

static void dominance_keeps_the_least_cost(void **state) {
    (void)state;
    struct rng rng = {3};
    int pruned = 0;
    for (int n = 0; n < PLANS; n++) {
        struct rig rig;
        rig_open(&rig, plan_small(&rng, CAMERAS));
        int best = plan_brute_force(&rig.grid);
        pruned += cctv_drop_dominated(&rig.run, &rig.model, rig.marks);
        assert_int_equal(rig_enumerate(&rig, &rig.model, NULL, NULL), best);
        size_t ids = grid_size(&rig.grid);
        struct cctv_incumbent incumbent = {heap_alloc(&rig.heap, ids, 1), ids, INT_MAX};
        assert_true(cctv_presolve(&rig.run, &rig.model, rig.marks, &incumbent));
        assert_int_equal(incumbent.cost, plan_replay(&rig.grid, incumbent.facings));
        assert_int_equal(rig_enumerate(&rig, &rig.model, NULL, NULL), best);
        assert_int_equal(rig_cost(&rig, &rig.model), plan_replay(&rig.grid, rig.marks));
        rig_close(&rig);
    }
    assert_true(pruned > PLANS);
}

static void parts_add_up_to_the_whole(void **state) {
    (void)state;
    struct rng rng = {4};
    int parts_seen = 0;
    for (int n = 0; n < PLANS; n++) {
        struct rig rig;
        open_compact(&rig, plan_random(&rng, 16, 16, 100 + n % 300, 20 + n % 100, "12345"));
        turn_at_random(&rig, &rng);
        int count = 0;
        const struct cctv_model *parts = cctv_components(&rig.run, &rig.model, &count);
        int cost = rig.model.base;
        int cameras = 0;
        for (int i = 0; i < count; i++) {
            cost += rig_cost(&rig, &parts[i]);
            cameras += parts[i].camera_count;
        }
        assert_int_equal(cost, plan_replay(&rig.grid, rig.marks));
        assert_int_equal(cameras, rig.model.camera_count);
        parts_seen += count;
        rig_close(&rig);
    }
    assert_true(parts_seen > 2 * PLANS);
}

static void elimination_is_exact_or_a_bound(void **state) {
    (void)state;
    struct rng rng = {5};
    int bounded = 0;
    for (int n = 0; n < PLANS; n++) {
        struct rig rig;
        open_small(&rig, &rng);
        int best = plan_brute_force(&rig.grid);
        for (int bits = 2; bits <= 2 * CAMERAS; bits += 1 + bits / 6) {
            int bound = INT_MAX;
            enum cctv_outcome outcome =
                cctv_eliminate(&rig.run, &rig.model, bits, rig.marks, &bound);
            assert_in_range(bound, 0, best);
            if (outcome == CCTV_BOUNDED && bits < 2 * CAMERAS) {
                bounded++;
                continue;
            }
            assert_int_equal(outcome, CCTV_SOLVED);
            assert_int_equal(bound, best);
            assert_int_equal(plan_replay(&rig.grid, rig.marks), best);
        }
        rig_close(&rig);
    }
    assert_true(bounded > PLANS);
}

static void local_search_knows_its_cost(void **state) {
    (void)state;
    struct rng rng = {6};
    for (int n = 0; n < PLANS / 4; n++) {
        struct rig rig;
        open_compact(&rig, plan_random(&rng, 20, 20, n % 150, 20 + n % 100, "111234"));
        turn_at_random(&rig, &rng);
        int before = plan_replay(&rig.grid, rig.marks);
        struct cctv_annealer annealer;
        assert_true(cctv_anneal_start(&rig.run, &rig.model, rig.marks, &annealer));
        cctv_anneal(&rig.run, &annealer, 0, 0);
        assert_in_range(annealer.cost, 0, before);
        cctv_anneal(&rig.run, &annealer, 3, 10);
        assert_int_equal(annealer.cost, plan_replay(&rig.grid, rig.marks));
        rig_close(&rig);
    }
}

static void polishing_finds_the_best_where_nothing_is_agreed(void **state) {
    (void)state;
    struct rng rng = {7};
    for (int n = 0; n < PLANS / 2; n++) {
        struct rig rig;
        open_small(&rig, &rng);
        struct cctv_relaxation lp;
        assert_true(cctv_pdhg_start(&rig.run, &rig.model, &lp));
        cctv_polish(&rig.run, &lp, rig.marks);
        assert_int_equal(plan_replay(&rig.grid, rig.marks), plan_brute_force(&rig.grid));

        turn_at_random(&rig, &rng);
        int before = plan_replay(&rig.grid, rig.marks);
        cctv_pdhg_iterate(&rig.run, &lp, 20);
        cctv_polish(&rig.run, &lp, rig.marks);
        assert_in_range(plan_replay(&rig.grid, rig.marks), 0, before);
        rig_close(&rig);
    }
}

struct claims {
    const struct cctv_relaxation *lp;
    int bound;
    int cutoff;
};

/* Every cut and the bound hold for this choice, and it is barred only if it reaches the cutoff. */
static void check_claims(void *context, const uint8_t *places, const int *lights, int cost) {
    const struct claims *claims = context;
    const struct cctv_relaxation *lp = claims->lp;
    assert_true(claims->bound <= cost);
    for (int i = 0; i < lp->model->camera_count && cost < claims->cutoff; i++) {
        assert_true(lp->allowed[i] >> places[i] & 1);
    }
    for (const struct cctv_cut *cut = lp->cuts; cut < lp->cuts + lp->cut_count; cut++) {
        const uint32_t *items = lp->items + cut->first_item;
        int left = 0;
        for (int i = 0; i < cut->term_count; i++) {
            struct cctv_crossing term = cctv_model_term(lp->model, (int)items[i]);
            left += !lights[term.row] && !lights[term.column];
        }
        for (int i = cut->term_count; i < cut->term_count + cut->camera_count; i++) {
            left += cctv_item_coefficient(items[i], places[cctv_item_camera(items[i])]);
        }
        assert_true(left >= cut->least);
    }
}

static void hold_to_claims(struct rig *rig, struct cctv_relaxation *lp, int cutoff) {
    struct claims claims = {lp, cctv_in_cells(cctv_bound(&rig->run, lp, cutoff)), cutoff};
    rig_enumerate(rig, &rig->model, check_claims, &claims);
}

static void add_random_cut(struct cctv_relaxation *lp, const struct groups *stretch_rays,
                           struct rng *rng) {
    int terms[CCTV_MOST_CUT_TERMS];
    int count = 0;
    for (int t = 0; t < cctv_model_terms(lp->model) && count < CCTV_MOST_CUT_TERMS; t++) {
        terms[count] = t;
        count += rng_below(rng, cctv_model_terms(lp->model)) < 5;
    }
    cctv_zero_half_add(lp, stretch_rays, terms, count, -100);
}

static void any_cuts_and_prices_give_a_sound_bound(void **state) {
    (void)state;
    struct rng rng = {8};
    int cuts = 0;
    for (int n = 0; n < PLANS; n++) {
        struct rig rig;
        open_small(&rig, &rng);
        struct cctv_relaxation lp;
        struct groups stretch_rays;
        assert_true(cctv_pdhg_start(&rig.run, &rig.model, &lp));
        assert_true(cctv_model_stretch_rays(&rig.run, &rig.model, &stretch_rays));
        cctv_pdhg_iterate(&rig.run, &lp, n % 30);
        for (int i = 0; i < 6; i++) {
            add_random_cut(&lp, &stretch_rays, &rng);
        }
        for (int i = 0; i < lp.cut_count; i++) {
            lp.cuts[i].price = random_share(&rng);
        }
        for (int t = 0; t < cctv_model_terms(&rig.model); t++) {
            lp.prices[t] = rng_below(&rng, 4) ? lp.prices[t] : 2 * random_share(&rng);
        }
        cctv_pdhg_iterate(&rig.run, &lp, n % 2 * 50);
        hold_to_claims(&rig, &lp, plan_brute_force(&rig.grid) + n % 3);
        cuts += lp.cut_count;
        rig_close(&rig);
    }
    assert_true(cuts > PLANS);
}

static void cycle_cuts_are_sound_and_close_most_gaps(void **state) {
    (void)state;
    struct rng rng = {9};
    int gaps_before = 0;
    int gaps_after = 0;
    for (int n = 0; n < PLANS / 2; n++) {
        struct rig rig;
        struct grid grid = plan_random(&rng, 12, 12, n % 2 * 30, 0, "");
        for (int i = 0; i < CAMERAS; i++) {
            grid.cells[rng_below(&rng, grid_size(&grid))] = 1 + (int)rng_below(&rng, 4);
        }
        open_compact(&rig, grid);
        int best = plan_brute_force(&rig.grid);
        struct cctv_relaxation lp;
        struct groups stretch_rays;
        assert_true(cctv_pdhg_start(&rig.run, &rig.model, &lp));
        assert_true(cctv_model_stretch_rays(&rig.run, &rig.model, &stretch_rays));
        cctv_pdhg_iterate(&rig.run, &lp, 200);
        gaps_before += cctv_in_cells(cctv_bound(&rig.run, &lp, INT_MAX)) < best;
        for (int round = 0; round < 5 && cctv_separate_cycles(&rig.run, &lp, &stretch_rays);
             round++) {
            cctv_pdhg_damp(&lp); /* the first steps overshoot, and the search damps them too */
            cctv_pdhg_iterate(&rig.run, &lp, 100);
        }
        gaps_after += cctv_in_cells(cctv_bound(&rig.run, &lp, INT_MAX)) < best;
        hold_to_claims(&rig, &lp, best + 1);
        rig_close(&rig);
    }
    assert_true(gaps_before > 20 && gaps_after < gaps_before / 4);
}

/* With so few iterations the relaxation proves little, and the tree is searched to its leaves. */
static void branching_reaches_the_least_cost(void **state) {
    (void)state;
    struct rng rng = {10};
    for (int n = 0; n < PLANS / 2; n++) {
        struct rig rig;
        open_small(&rig, &rng);
        rig.run.limits = (struct cctv_limits){.table_bits = 2, .iterations = 1 + n % 3};
        int best = plan_brute_force(&rig.grid);
        int base = rig.model.base;
        rig.model.base = 0;
        uint8_t *trial = heap_alloc(&rig.heap, grid_size(&rig.grid), 1);
        struct cctv_part part = {&rig.model, rig.marks, trial, rig_cost(&rig, &rig.model), 0, NULL};
        for (uint64_t turn = 1000; cctv_part_is_open(&part); turn *= 4) {
            cctv_branch_and_cut(&rig.run, &part, rig.budget.work + turn);
            assert_in_range(best, base + part.bound, base + part.cost);
            assert_int_equal(plan_replay(&rig.grid, rig.marks), base + part.cost);
        }
        rig_close(&rig);
    }
}

/* On the largest models, clearing the bound's memory alone takes tens of milliseconds. */
static void a_halted_bound_takes_no_memory(void **state) {
    (void)state;
    struct rig rig;
    struct cctv_relaxation lp;
    rig_open(&rig, plan_random(&(struct rng){11}, 20, 20, 50, 50, "1"));
    assert_true(cctv_pdhg_start(&rig.run, &rig.model, &lp));
    budget_start(&rig.budget, BUDGET_NO_DEADLINE, 0);
    size_t allocations = rig.heap.allocations;
    assert_int_equal(cctv_bound(&rig.run, &lp, 400), 0);
    assert_int_equal(rig.heap.allocations, allocations);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_model_counts_as_the_rules_do),
        cmocka_unit_test(compaction_keeps_every_cost),
        cmocka_unit_test(dominance_keeps_the_least_cost),
        cmocka_unit_test(parts_add_up_to_the_whole),
        cmocka_unit_test(elimination_is_exact_or_a_bound),
        cmocka_unit_test(local_search_knows_its_cost),
        cmocka_unit_test(polishing_finds_the_best_where_nothing_is_agreed),
        cmocka_unit_test(any_cuts_and_prices_give_a_sound_bound),
        cmocka_unit_test(a_halted_bound_takes_no_memory),
        cmocka_unit_test(cycle_cuts_are_sound_and_close_most_gaps),
        cmocka_unit_test(branching_reaches_the_least_cost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
