/* Tasks share their caller's budget and heap, on any number of cores. */
#include "tests/unit/solvers/workspace.h"
#include "tests/unit/unit.h"

enum { COUNT = 50, STEP = 1000 };

struct record {
    uint64_t first_work[COUNT];
    uint64_t steps[COUNT];
    int *blocks[COUNT];
};

static void take_steps(void *data, int index, const struct context *context) {
    struct record *record = data;
    record->first_work[index] = context->budget->work;
    record->blocks[index] = heap_alloc(context->heap, 1, sizeof(int));
    while (record->steps[index] < 200 && budget_spend(context->budget, STEP)) {
        record->steps[index]++;
    }
}

static void work_and_blocks_pass_to_the_caller(void **state) {
    (void)state;
    for (int cores = 1; cores <= 4; cores++) {
        struct workspace workspace;
        struct record record = {0};
        workspace_open(&workspace, BUDGET_NO_WORK_LIMIT);
        workspace_use_cores(&workspace, cores);
        budget_spend(&workspace.budget, 7);
        tasks_run(&workspace.context, COUNT, take_steps, &record);
        assert_int_equal(workspace.budget.work, 7 + COUNT * 200 * STEP);
        for (int i = 0; i < COUNT; i++) {
            assert_int_equal(record.first_work[i], 0);
            heap_free(&workspace.heap, record.blocks[i]);
        }
        assert_int_equal(workspace.heap.held, 0);
    }
}

static void a_work_limit_stops_tasks_in_order(void **state) {
    (void)state;
    struct workspace workspace;
    struct record record = {0};
    workspace_open(&workspace, 450 * STEP + 1);
    workspace_use_cores(&workspace, 4);
    tasks_run(&workspace.context, COUNT, take_steps, &record);
    assert_memory_equal(record.steps, ((uint64_t[COUNT]){200, 200, 50}), sizeof record.steps);
    assert_true(workspace.budget.stopped && record.blocks[COUNT - 1]);
    workspace_close(&workspace);
}

static void the_deadline_and_the_memory_cap_hold_on_every_core(void **state) {
    (void)state;
    struct workspace workspace;
    struct record record = {0};
    atomic_size_t total = 0;
    workspace_open(&workspace, BUDGET_NO_WORK_LIMIT);
    workspace_use_cores(&workspace, 3);
    workspace.heap = (struct heap){.total = &total, .ceiling = 200};
    workspace.budget.deadline = 0;
    tasks_run(&workspace.context, COUNT, take_steps, &record);
    for (int i = 0; i < COUNT; i++) {
        assert_true(record.steps[i] < 200);
    }
    assert_true(workspace.budget.stopped && workspace.heap.ran_out);
    assert_in_range(total, 1, 200);
    workspace_close(&workspace);
    assert_int_equal(total, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_and_blocks_pass_to_the_caller),
        cmocka_unit_test(a_work_limit_stops_tasks_in_order),
        cmocka_unit_test(the_deadline_and_the_memory_cap_hold_on_every_core),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
