#include <pthread.h>
#include <sched.h>

#include "server/work/crew.h"
#include "tests/unit/unit.h"

enum { CORES = 4, TASKS = 2000, SEARCHES = 3 };

struct tally {
    struct crew *crew;
    int calls[TASKS];
    int by_slot[CORES];
    atomic_bool in_slot[CORES];
    atomic_int clashes;
    atomic_int arrived;
    atomic_bool recalled;
};

static void run(struct tally *tally, runner_call_fn *task) {
    struct runner *runner = crew_runner(tally->crew);
    runner->run(runner, TASKS, task, tally);
}

static void count(void *data, int index, int slot) {
    struct tally *tally = data;
    tally->clashes += atomic_exchange(&tally->in_slot[slot], true);
    tally->calls[index]++;
    tally->by_slot[slot]++;
    tally->in_slot[slot] = false;
}

static void assert_each_ran_once(const struct tally *tally) {
    for (int index = 0; index < TASKS; index++) {
        assert_int_equal(tally->calls[index], 1);
    }
    assert_int_equal(tally->clashes, 0);
}

/* A slot's first task waits for a task in every other. */
static void meet(void *data, int index, int slot) {
    struct tally *tally = data;
    tally->arrived += tally->by_slot[slot] == 0;
    while (tally->arrived < CORES) {
        sched_yield();
    }
    count(data, index, slot);
}

static void one_core_needs_no_crew(void **state) {
    (void)state;
    struct crew *crew = crew_start(1);
    crew_lend(crew, 1);
    assert_null(crew_runner(crew));
    crew_stop(crew);
}

static void all_cores_work_at_once(void **state) {
    struct tally tally = {.crew = *state};
    run(&tally, meet);
    assert_each_ran_once(&tally);
}

static void with_none_lent_the_caller_does_it_all(void **state) {
    struct tally tally = {.crew = *state};
    crew_lend(tally.crew, 0);
    run(&tally, count);
    assert_int_equal(tally.by_slot[0], TASKS);
}

static void lend_then_meet(void *data, int index, int slot) {
    crew_lend(((struct tally *)data)->crew, CORES - 1);
    meet(data, index, slot);
}

static void cores_that_come_free_join_a_batch_under_way(void **state) {
    struct tally tally = {.crew = *state};
    crew_lend(tally.crew, 0);
    run(&tally, lend_then_meet);
    assert_each_ran_once(&tally);
}

static void meet_then_recall(void *data, int index, int slot) {
    struct tally *tally = data;
    meet(data, index, slot);
    if (slot == 0) {
        crew_lend(tally->crew, 0);
        tally->recalled = true;
    }
    while (!tally->recalled) {
        sched_yield();
    }
}

static void a_borrowed_core_goes_back_after_its_present_task(void **state) {
    struct tally tally = {.crew = *state};
    run(&tally, meet_then_recall);
    assert_each_ran_once(&tally);
    assert_int_equal(tally.by_slot[0], TASKS - (CORES - 1));
}

static void count_and_lend(void *data, int index, int slot) {
    crew_lend(((struct tally *)data)->crew, index / 50 % CORES);
    count(data, index, slot);
}

static void *search(void *tally) {
    run(tally, count_and_lend);
    return NULL;
}

static void searches_share_it_while_cores_come_and_go(void **state) {
    for (int round = 0; round < 20; round++) {
        struct tally tallies[SEARCHES];
        pthread_t threads[SEARCHES];
        for (int i = 0; i < SEARCHES; i++) {
            tallies[i] = (struct tally){.crew = *state};
            assert_int_equal(pthread_create(&threads[i], NULL, search, &tallies[i]), 0);
        }
        for (int i = 0; i < SEARCHES; i++) {
            pthread_join(threads[i], NULL);
            assert_each_ran_once(&tallies[i]);
        }
    }
}

static int start(void **state) {
    *state = crew_start(CORES);
    return *state == NULL;
}

static int stop(void **state) {
    crew_stop(*state);
    return 0;
}

#define WITH_CREW(test) cmocka_unit_test_setup_teardown(test, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_core_needs_no_crew),
        WITH_CREW(all_cores_work_at_once),
        WITH_CREW(with_none_lent_the_caller_does_it_all),
        WITH_CREW(cores_that_come_free_join_a_batch_under_way),
        WITH_CREW(a_borrowed_core_goes_back_after_its_present_task),
        WITH_CREW(searches_share_it_while_cores_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
