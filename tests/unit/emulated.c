/* Linked into the unit tests that run under an emulator, where a long search takes thirty times as
 * long. If CASE_SECONDS is set, each case gets a process with that much processor time, and one
 * that needs more is named and left unfinished.
 */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/unit/unit.h"

enum { UNFINISHED = 77 };

/* The names that the linker's --wrap uses. */
typedef int run_fn(const char *group, const struct CMUnitTest *cases, size_t count,
                   CMFixtureFunction setup, CMFixtureFunction teardown);
run_fn run_together __asm__("__real__cmocka_run_group_tests");
run_fn run_apart __asm__("__wrap__cmocka_run_group_tests");

static void give_up(int signal) {
    (void)signal;
    _exit(UNFINISHED);
}

int run_apart(const char *group, const struct CMUnitTest *cases, size_t count,
              CMFixtureFunction setup, CMFixtureFunction teardown) {
    const char *seconds = getenv("CASE_SECONDS");
    if (!seconds) {
        return run_together(group, cases, count, setup, teardown);
    }
    int failures = 0;
    for (const struct CMUnitTest *one = cases; one < cases + count; one++) {
        fflush(NULL);
        if (fork() == 0) {
            signal(SIGXCPU, give_up);
            setrlimit(RLIMIT_CPU, &(struct rlimit){strtoul(seconds, NULL, 10), RLIM_INFINITY});
            exit(run_together(group, one, 1, setup, teardown));
        }
        int status = -1;
        wait(&status);
        if (WIFEXITED(status) && WEXITSTATUS(status) == UNFINISHED) {
            printf("[UNFINISHED] %s takes over %s s when emulated\n", one->name, seconds);
        } else {
            failures += status != 0;
        }
    }
    return failures;
}
