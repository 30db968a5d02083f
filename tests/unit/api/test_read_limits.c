/* Each limit, at its last accepted value and just past it. */
#include "tests/unit/unit.h"

#include "tests/unit/api/read_check.h"

#include <pthread.h>
#include <stdio.h>

enum { ALLOWANCE = 64 * 1024 };

static char text[8 << 20];

static char *repeat(char *out, const char *piece, size_t times) {
    while (times-- > 0) {
        out = stpcpy(out, piece);
    }
    return out;
}

/* Puts the head, so many pieces and the tail into `text`. */
static const char *made(const char *head, const char *piece, size_t times, const char *tail) {
    stpcpy(repeat(stpcpy(text, head), piece, times), tail);
    return text;
}

static enum error_code code_of(enum read_puzzle puzzle, const char *body) {
    struct reading reading = read_checked(span_of(body), &READ_RULES[puzzle]);
    read_release(&reading);
    return reading.error.code;
}

static void a_side_is_at_most_1000(void **state) {
    (void)state;
    static const char *const SHAPES[][3] = {
        {"[[", "1,", "1]]"}, {"[", "[1],", "[1]]"},   {"[\"", "O", "#\"]"},
        {"", "1\n", "1"},    {"[", "\"O\",", "[0]]"}, {"", "#\n", "O"},
    };
    for (size_t i = 0; i < sizeof SHAPES / sizeof *SHAPES; i++) {
        const char *const *shape = SHAPES[i];
        assert_int_equal(code_of(READ_TOGGLE, made(shape[0], shape[1], 999, shape[2])), ERROR_NONE);
        assert_int_equal(code_of(READ_TOGGLE, made(shape[0], shape[1], 1000, shape[2])),
                         ERROR_GRID_TOO_LARGE);
    }
    assert_int_equal(code_of(READ_CCTV, made("", "1,", 1001, "\n1")), ERROR_GRID_TOO_LARGE);
    assert_int_equal(code_of(READ_CCTV, "1001 1\n0"), ERROR_GRID_TOO_LARGE);
    assert_int_equal(code_of(READ_CCTV, "1 99999999999999999999\n0"), ERROR_GRID_TOO_LARGE);
}

static void a_full_grid_fits_and_one_more_cell_does_not(void **state) {
    (void)state;
    assert_int_equal(code_of(READ_LIGHTS, made("1000 1000", " 10000", 1000000, "")), ERROR_NONE);
    assert_int_equal(code_of(READ_CCTV, made("1000 1000", " 1", 1000100, "")), ERROR_INVALID_GRID);
    assert_int_equal(code_of(READ_TOGGLE, made("1000 1000 \"", "O", 1000000, "\"")), ERROR_NONE);
    assert_int_equal(code_of(READ_TOGGLE, made("1000 1000 ", "O", 2000000, "")),
                     ERROR_INVALID_GRID);
}

static void every_value_is_read_and_none_wraps_around(void **state) {
    (void)state;
    for (int value = -1200; value < 140000; value += value < 11000 ? 1 : 7) {
        sprintf(text, "[[0,0,0,%d,0%64s]]", value, "");
        struct reading reading = read_checked(span_of(text), &READ_RULES[READ_LIGHTS]);
        assert_int_equal(reading.accepted, value >= -1 && value <= 10000);
        assert_true(!reading.accepted || reading.grid.cells[3] == value);
        read_release(&reading);
    }
}

static void a_board_takes_holes_and_sixteen_states(void **state) {
    (void)state;
    const struct cell_rules rules = {-1, 15, true, "-1 to 15"};
    for (int value = -12; value < 120; value++) {
        for (int place = 2; place < 70; place++) {
            sprintf(repeat(stpcpy(text, "[["), "9,", place), "%d,1,0%64s]]", value, "");
            struct reading reading = read_checked(span_of(text), &rules);
            assert_int_equal(reading.accepted, value >= -1 && value <= 15);
            assert_true(!reading.accepted || reading.grid.cells[place] == value);
            read_release(&reading);
        }
    }
}

static void a_number_has_at_most_64_characters(void **state) {
    (void)state;
    assert_int_equal(code_of(READ_CCTV, made("[[1.", "0", 62, "]]")), ERROR_NONE);
    assert_int_equal(code_of(READ_CCTV, made("[[1.", "0", 63, "]]")), ERROR_INVALID_GRID);
    assert_int_equal(code_of(READ_CCTV, made("[[0.", "0", 62, "e+1]]")), ERROR_INVALID_GRID);
    assert_int_equal(code_of(READ_CCTV, made("1 1 1.", "0", 62, "")), ERROR_NONE);
    assert_int_equal(code_of(READ_CCTV, made("1 1 1.", "0", 63, "")), ERROR_INVALID_GRID);
}

static void json_outside_the_grid_is_at_most_64_kib(void **state) {
    (void)state;
    static const char *const SHAPES[][3] = {
        {"{\"a\":\"", "x", "\",\"grid\":[[1]]}"},
        {"{\"grid\":[[1]],\"a\":\"", "x", "\xC3\xA9\"}"},
        {"{\"grid\":[[1]],\"", "x", "\":12}"},
        {"{\"grid\":", " ", "[[1]]}"},
    };
    for (size_t i = 0; i < sizeof SHAPES / sizeof *SHAPES; i++) {
        const char *const *shape = SHAPES[i];
        size_t most = ALLOWANCE + strlen("[[1]]") - strlen(shape[0]) - strlen(shape[2]);
        for (size_t more = 0; more < 30; more++) {
            assert_int_equal(code_of(READ_CCTV, made(shape[0], shape[1], most + more, shape[2])),
                             more ? ERROR_BODY_TOO_LARGE : ERROR_NONE);
        }
    }
    assert_int_equal(code_of(READ_CCTV, made("{\"grid\":[[1", " ", 2 * ALLOWANCE, "]]}")),
                     ERROR_NONE);
}

static void *read_text(void *code) {
    *(enum error_code *)code = code_of(READ_CCTV, text);
    return NULL;
}

static enum error_code code_on_small_stack(void) {
    enum error_code code = ERROR_NONE;
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 1 << 20);
    assert_int_equal(pthread_create(&thread, &attributes, read_text, &code), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    return code;
}

static void nesting_does_not_exhaust_a_workers_stack(void **state) {
    (void)state;
    made("", "[", 1000000, "");
    assert_int_equal(code_on_small_stack(), ERROR_INVALID_GRID);
    made("{\"a\":", "[", 1000000, "");
    assert_int_equal(code_on_small_stack(), ERROR_MALFORMED_BODY);
    made("", "{\"a\":", 1000000, "");
    assert_int_equal(code_on_small_stack(), ERROR_MALFORMED_BODY);
}

static void no_memory_is_a_clean_refusal(void **state) {
    (void)state;
    struct reading reading = {.heap.fail_at = 1};
    const struct body body = {.text = span_of("[[1]]"),
                              .cells = &READ_RULES[READ_CCTV],
                              .heap = &reading.heap,
                              .error = &reading.error};
    assert_false(body_read(&body, &reading.grid, &reading.members));
    assert_int_equal(reading.error.code, ERROR_OVERLOADED);
    assert_int_equal(reading.heap.held, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_side_is_at_most_1000),
        cmocka_unit_test(a_full_grid_fits_and_one_more_cell_does_not),
        cmocka_unit_test(every_value_is_read_and_none_wraps_around),
        cmocka_unit_test(a_board_takes_holes_and_sixteen_states),
        cmocka_unit_test(a_number_has_at_most_64_characters),
        cmocka_unit_test(json_outside_the_grid_is_at_most_64_kib),
        cmocka_unit_test(nesting_does_not_exhaust_a_workers_stack),
        cmocka_unit_test(no_memory_is_a_clean_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
