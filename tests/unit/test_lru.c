#include "tests/support/unit.h"

#include "common/base/memory.h"
#include "server/lru.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    atomic_int references;
    size_t bytes;
} block;

static void retain(void *value) {
    ((block *)value)->references++;
}

static void release(void *value) {
    if (--((block *)value)->references == 0) free(value);
}

static bool is_shared(void *value) {
    return ((block *)value)->references > 1;
}

static size_t bytes_of(void *value) {
    return ((block *)value)->bytes;
}

static const lru_kind blocks = {retain, release, is_shared, bytes_of, false};

static void *make_block(void *bytes, problem *error) {
    (void)error;
    return xmemdup(&(block){1, *(size_t *)bytes}, 1, sizeof(block));
}

static lru_key key_of(unsigned number) {
    return (lru_key){{number & 0xff, number >> 8}};
}

static block *get(lru *values, unsigned number, size_t bytes, problem *error) {
    lru_key key = key_of(number);
    return lru_get(values, &key, &blocks, make_block, &bytes, error);
}

static bool has(lru *values, unsigned number) {
    lru_key key = key_of(number);
    block *found = lru_find(values, &key);
    if (found) release(found);
    return found != NULL;
}

static void the_least_recently_used_goes_first_and_held_values_stay(void **unused) {
    (void)unused;
    problem error;
    lru *values = lru_new(30);
    block *held = get(values, 1, 10, &error);
    release(get(values, 2, 10, &error));
    release(get(values, 3, 10, &error));
    assert_true(has(values, 2));
    release(get(values, 4, 10, &error));
    assert_true(has(values, 1) && has(values, 2) && !has(values, 3));

    assert_null(get(values, 5, 21, &error));
    assert_int_equal(error.kind, PROBLEM_UNAVAILABLE);
    assert_null(get(values, 5, 31, &error));
    assert_int_equal(error.kind, PROBLEM_INVALID);
    release(held);
    release(get(values, 5, 30, &error));
    assert_int_equal(lru_get_statistics(values).bytes, 30);
    lru_free(values);
}

static void small_values_do_not_pile_up(void **unused) {
    (void)unused;
    problem error;
    lru *values = lru_new(UINT64_MAX);
    for (unsigned number = 0; number < 2000; number++)
        release(get(values, number, 1, &error));
    assert_in_range(lru_get_statistics(values).entries, 100, 300);
    lru_free(values);
}

enum { CALLERS = 8 };

static void *fail_once_all_wait(void *values, problem *error) {
    while (lru_get_statistics(values).hits < CALLERS - 1)
        sched_yield();
    problem_set(error, PROBLEM_NOT_FOUND, "gone");
    return NULL;
}

static void *ask_for_failure(void *values) {
    problem error = {0};
    lru_key key = key_of(1);
    lru_get(values, &key, &blocks, fail_once_all_wait, values, &error);
    return error.kind == PROBLEM_NOT_FOUND ? values : NULL;
}

static void callers_share_a_fault_and_it_is_not_kept(void **unused) {
    (void)unused;
    lru *values = lru_new(10);
    pthread_t callers[CALLERS];
    for (int i = 0; i < CALLERS; i++)
        assert_int_equal(pthread_create(&callers[i], NULL, ask_for_failure, values), 0);
    for (int i = 0; i < CALLERS; i++) {
        void *saw_the_fault = NULL;
        pthread_join(callers[i], &saw_the_fault);
        assert_non_null(saw_the_fault);
    }
    assert_int_equal(lru_get_statistics(values).entries, 0);
    lru_free(values);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_least_recently_used_goes_first_and_held_values_stay),
        cmocka_unit_test(small_values_do_not_pile_up),
        cmocka_unit_test(callers_share_a_fault_and_it_is_not_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
