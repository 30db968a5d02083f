#include <string.h>

#include "solvers/core/heap.h"
#include "tests/unit/unit.h"

static void heaps_share_one_ceiling(void **state) {
    (void)state;
    atomic_size_t total = 0;
    struct heap first = {.total = &total, .ceiling = 1000};
    struct heap second = first;
    assert_non_null(heap_alloc(&first, 600, 1));
    assert_null(heap_alloc(&second, 600, 1));
    heap_release(&first);
    assert_non_null(heap_zeroed(&second, 600, 1));
    heap_release(&second);
    assert_int_equal(total, 0);
}

static void a_failed_resize_keeps_the_block(void **state) {
    (void)state;
    atomic_size_t total = 0;
    struct heap heap = {.total = &total, .ceiling = 1000};
    char *text = heap_resize(&heap, NULL, 4, 1);
    memcpy(text, "abc", 4);
    text = heap_resize(&heap, text, 800, 1);
    assert_null(heap_resize(&heap, text, 2000, 1));
    assert_null(heap_resize(&heap, text, SIZE_MAX / 2, 4));
    text = heap_resize(&heap, text, 4, 1);
    assert_string_equal(text, "abc");
    assert_in_range(total, 4, 100);
    assert_in_range(heap.peak, 800, 900);
    heap_release(&heap);
    assert_int_equal(total, 0);
}

static void the_chosen_allocation_fails(void **state) {
    (void)state;
    struct heap heap = {.fail_at = 4};
    char *first = heap_alloc(&heap, 1000, 1);
    char *kept = heap_zeroed(&heap, 10, 1);
    char *last = heap_alloc(&heap, 1000, 1);
    assert_null(heap_alloc(&heap, 1, 1));
    heap_free(&heap, first);
    heap_free(&heap, last);
    assert_int_equal(kept[9], 0);
    assert_in_range(heap.held, 10, 100);
    heap_release(&heap);
    assert_int_equal(heap.held, 0);
}

static void an_owner_knows_when_it_could_never_fit(void **state) {
    (void)state;
    atomic_size_t total = 0;
    struct heap_owner owner = {0};
    struct heap other = {.total = &total, .ceiling = 1000};
    struct heap heap = {.total = &total, .ceiling = 1000, .owner = &owner};
    struct heap scratch = heap_beside(&heap);
    assert_non_null(heap_alloc(&other, 400, 1));
    assert_non_null(heap_alloc(&heap, 400, 1));
    assert_null(heap_alloc(&scratch, 700, 1));
    assert_true(owner.never_fits);
    assert_null(heap_alloc(&scratch, 400, 1));
    assert_false(owner.never_fits);
    heap_release(&heap);
    heap_release(&other);
    assert_int_equal(owner.held, 0);
}

static bool uncount_other(const struct heap_owner *owner, size_t bytes) {
    struct heap *other = owner->context;
    bool helps = other->total && other->held >= bytes;
    if (helps) {
        heap_uncount(other);
    }
    return helps;
}

static void room_is_made_only_where_it_helps(void **state) {
    (void)state;
    atomic_size_t total = 0;
    struct heap other = {.total = &total, .ceiling = 1000};
    struct heap_owner owner = {.make_room = uncount_other, .context = &other};
    struct heap heap = {.total = &total, .ceiling = 1000, .owner = &owner};
    assert_non_null(heap_alloc(&other, 600, 1));
    assert_null(heap_alloc(&heap, 1001, 1));
    assert_int_equal(total, other.held);
    assert_non_null(heap_alloc(&heap, 600, 1));
    heap_release(&other);
    assert_int_equal(total, heap.held);
    heap_release(&heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heaps_share_one_ceiling),
        cmocka_unit_test(a_failed_resize_keeps_the_block),
        cmocka_unit_test(the_chosen_allocation_fails),
        cmocka_unit_test(an_owner_knows_when_it_could_never_fit),
        cmocka_unit_test(room_is_made_only_where_it_helps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
