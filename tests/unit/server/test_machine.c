#include <ftw.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/settings.h"
#include "tests/unit/unit.h"

static int enter_new_folder(void **state) {
    char *folder = strdup("/tmp/gridsolve-XXXXXX");
    *state = folder;
    return folder && mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static int remove_folder(void **state) {
    int status = nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return status;
}

static void put(const char *path, const char *text) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char folder[100];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static void expect(double cpus, double memory_bytes) {
    struct machine machine = machine_group_limits("self", "groups");
    assert_true(machine.cpus == cpus);
    assert_true(machine.memory_bytes == memory_bytes);
}

static void no_files_and_no_limits_are_alike(void **state) {
    (void)state;
    expect(INFINITY, INFINITY);
    put("self", "0::/\n");
    put("groups/cpu.max", "max 100000\n");
    put("groups/memory.max", "max\n");
    expect(INFINITY, INFINITY);
}

static void version_2_takes_the_tightest_of_a_group_and_its_parents(void **state) {
    (void)state;
    put("self", "0::/pod/service\n");
    put("groups/pod/service/cpu.max", "400000 100000\n");
    put("groups/pod/service/memory.max", "1000\n");
    put("groups/pod/memory.max", "2000\n");
    put("groups/cpu.max", "150000 100000\n");
    expect(1.5, 1000);
    put("groups/pod/memory.high", "900\n");
    expect(1.5, 900);
}

static void version_1_is_found_where_a_container_sees_only_its_own_group(void **state) {
    (void)state;
    put("self", "5:memory:/host/path\n4:cpu,cpuacct:/host/path\n1:name=systemd:/host/path\n");
    put("groups/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    put("groups/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    put("groups/memory/memory.limit_in_bytes", "4096\n");
    expect(INFINITY, 4096);
    put("groups/cpu,cpuacct/cpu.cfs_quota_us", "300000\n");
    expect(3, 4096);
}

static void expect_fit(struct machine machine, int workers, int memory_mib) {
    struct settings settings = {0};
    settings_fit(&settings, machine);
    assert_int_equal(settings.workers, workers);
    assert_int_equal(settings.max_memory_mib, memory_mib);
}

static void the_defaults_fit_the_machine(void **state) {
    (void)state;
    expect_fit((struct machine){2, INFINITY}, 2, 768);
    expect_fit((struct machine){0.5, INFINITY}, 1, 512);
    expect_fit((struct machine){4.9, 512 << 20}, 4, 384);
}

static void no_more_workers_run_than_there_are_cpus(void **state) {
    (void)state;
    struct settings settings = {.workers = 64};
    settings_fit(&settings, (struct machine){1.5, INFINITY});
    assert_int_equal(settings.cores, 2);
    settings_fit(&settings, (struct machine){100, INFINITY});
    assert_int_equal(settings.cores, 64);
}

#define IN_NEW_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_new_folder, remove_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_NEW_FOLDER(no_files_and_no_limits_are_alike),
        IN_NEW_FOLDER(version_2_takes_the_tightest_of_a_group_and_its_parents),
        IN_NEW_FOLDER(version_1_is_found_where_a_container_sees_only_its_own_group),
        cmocka_unit_test(the_defaults_fit_the_machine),
        cmocka_unit_test(no_more_workers_run_than_there_are_cpus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
