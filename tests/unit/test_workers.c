#include "tests/support/unit.h"

#include "server/workers.h"

#include <semaphore.h>
#include <string.h>

static sem_t started, may_go;
static char order[16];

static void hold_worker(void *unused) {
    (void)unused;
    sem_post(&started);
    sem_wait(&may_go);
}

static void note(void *letter) {
    order[strlen(order)] = *(char *)letter;
}

static workers *held_worker(size_t reserved, size_t max_queued) {
    memset(order, 0, sizeof order);
    sem_init(&started, 0, 0);
    sem_init(&may_go, 0, 0);
    workers *pool = workers_start(1 + reserved, reserved, max_queued);
    assert_true(workers_submit(pool, 1, hold_worker, NULL));
    sem_wait(&started);
    return pool;
}

static void urgent_jobs_go_first_in_the_order_that_they_came(void **unused) {
    (void)unused;
    workers *pool = held_worker(0, 4);
    assert_true(workers_submit(pool, 1, note, "a") && workers_submit(pool, 1, note, "b"));
    assert_true(workers_submit(pool, URGENT, note, "c") && workers_submit(pool, URGENT, note, "d"));
    assert_false(workers_submit(pool, URGENT, note, "e"));
    assert_int_equal(workers_queued(pool).urgent, 2);
    sem_post(&may_go);
    workers_stop(pool);
    assert_string_equal(order, "cdab");
}

static void owners_take_turns(void **unused) {
    (void)unused;
    workers *pool = held_worker(0, 8);
    char letters[] = "abcd12x";
    const job_owner owners[] = {7, 7, 7, 7, 8, 8, 9};
    for (size_t i = 0; letters[i]; i++)
        assert_true(workers_submit(pool, owners[i], note, &letters[i]));
    sem_post(&may_go);
    workers_stop(pool);
    assert_string_equal(order, "a1xb2cd");
}

static void note_and_release(void *letter) {
    note(letter);
    sem_post(&may_go);
}

static void a_reserved_thread_takes_urgent_jobs_only(void **unused) {
    (void)unused;
    workers *pool = held_worker(1, 4);
    assert_true(workers_submit(pool, 2, note, "a"));
    assert_true(workers_submit(pool, URGENT, note_and_release, "!"));
    workers_stop(pool);
    assert_string_equal(order, "!a");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(urgent_jobs_go_first_in_the_order_that_they_came),
        cmocka_unit_test(owners_take_turns),
        cmocka_unit_test(a_reserved_thread_takes_urgent_jobs_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
