/* The contract of store.h, on both databases. */
#include "common/base/memory.h"
#include "tests/support/databases.h"
#include "tests/support/unit.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static problem error;

#define assert_ok(call) assert_string_equal((call) ? "" : error.detail, "")
#define assert_refused(call, expected)                                                             \
    assert_int_equal((call) ? PROBLEM_NONE : error.kind, expected)

static store *store_of(void **state) {
    return ((test_database *)*state)->store;
}

static bool put_maze(store *database, const char *id, size_t size) {
    buffer document = {0};
    memset(buffer_reserve(&document, size), 'x', size);
    document.size = size;
    bool ok = store_put_maze(database, id, &document, &error);
    buffer_free(&document);
    return ok;
}

static bool has_maze(store *database, const char *id) {
    buffer document = {0};
    bool found = store_get_maze(database, id, &document, &error);
    buffer_free(&document);
    return found;
}

/* 0 if there is no such run. */
static uint64_t revision_of(store *database, const char *id) {
    run_record run;
    if (!store_get_run(database, id, &run, &error)) return 0;
    run_record_free(&run);
    return run.clock.revision;
}

static void a_large_maze_comes_back_whole(void **state) {
    buffer document = {0}, out = {0};
    for (int i = 0; i < 400000; i++)
        buffer_printf(&document, "'é\\%d\",", i);
    assert_ok(store_put_maze(store_of(state), "m", &document, &error));
    assert_ok(store_put_maze(store_of(state), "m", &document, &error));
    buffer_add_char(&out, '>');
    assert_ok(store_get_maze(store_of(state), "m", &out, &error));
    assert_int_equal(out.size, document.size + 1);
    assert_memory_equal(out.data + 1, document.data, document.size);
    buffer_free(&document);
    buffer_free(&out);
}

static void a_run_comes_back_whole_on_another_server(void **state) {
    run_record run = sample_run("abcdefghijklmnopqrstuv"), read;
    snprintf(run.maze_id, sizeof run.maze_id, "0123456789abcdef0123456789abcdef");
    run.clock.anchor_us -= 86400000000; /* yesterday, perhaps before this machine started */
    assert_ok(put_maze(store_of(state), run.maze_id, 10));
    int64_t start_us = monotonic_us();
    assert_ok(store_create_run(store_of(state), &run, &error));
    assert_int_equal(run.clock.revision, 1);

    store *other = open_again(*state, UINT64_MAX);
    assert_ok(store_get_run(other, run.id, &read, &error));
    int64_t doubt_us = monotonic_us() - start_us;
    assert_string_equal(read.id, run.id);
    assert_string_equal(read.spec, run.spec);
    assert_string_equal(read.maze_id, run.maze_id);
    assert_memory_equal(read.token_hash, run.token_hash, TOKEN_HASH_SIZE);
    assert_int_equal(read.event_budget, run.event_budget);
    assert_int_equal(read.clock.position, run.clock.position);
    assert_int_equal(read.clock.revision, 1);
    assert_true(read.clock.paused && read.clock.speed == run.clock.speed);
    assert_in_range(read.clock.anchor_us - run.clock.anchor_us + doubt_us, 0, 2 * doubt_us);
    run_record_free(&read);
    store_close(other);
}

static void what_is_absent_is_not_found(void **state) {
    run_record run = sample_run("r");
    assert_refused(store_update_run(store_of(state), &run, &error), PROBLEM_NOT_FOUND);
    assert_ok(store_create_run(store_of(state), &run, &error));
    const char *ids[] = {"", "R", "' OR ''='", "%", "\xff\xfe"};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        assert_refused(has_maze(store_of(state), ids[i]), PROBLEM_NOT_FOUND);
        assert_refused(revision_of(store_of(state), ids[i]), PROBLEM_NOT_FOUND);
    }
    run.maze_id[0] = 'm';
    assert_refused(store_update_run(store_of(state), &run, &error), PROBLEM_NOT_FOUND);
    run.id[0] = 's';
    assert_refused(store_create_run(store_of(state), &run, &error), PROBLEM_NOT_FOUND);
}

static void a_stale_update_changes_nothing(void **state) {
    run_record run = sample_run("r"), read;
    assert_ok(store_create_run(store_of(state), &run, &error));
    run_record stale = run;
    run.spec = "{}";
    run.clock.paused = false;
    assert_ok(store_update_run(store_of(state), &run, &error));
    assert_int_equal(run.clock.revision, 2);
    assert_refused(store_update_run(store_of(state), &stale, &error), PROBLEM_CONFLICT);
    assert_refused(store_create_run(store_of(state), &stale, &error), PROBLEM_CONFLICT);
    assert_ok(store_get_run(store_of(state), "r", &read, &error));
    assert_string_equal(read.spec, "{}");
    assert_false(read.clock.paused);
    assert_int_equal(read.clock.revision, 2);
    run_record_free(&read);
}

static pthread_barrier_t together;

/* Runs `work` on that many threads, which may meet at `together`. NULL is its failure. */
static int successes_together(int count, void *(*work)(void *), void *argument) {
    pthread_t *threads = xcalloc((size_t)count, sizeof *threads);
    pthread_barrier_init(&together, NULL, (unsigned)count);
    for (int i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, work, argument);
    int successes = 0;
    for (int i = 0; i < count; i++) {
        void *result;
        pthread_join(threads[i], &result);
        successes += result != NULL;
    }
    pthread_barrier_destroy(&together);
    free(threads);
    return successes;
}

enum { THREADS = 6, ROUNDS = 10 };

/* Opens the store, and counts ROUNDS up in a run's position. Returns NULL if it could not. */
static void *count_up(void *location) {
    problem failure;
    store *database = store_open(location, UINT64_MAX, &failure);
    pthread_barrier_wait(&together); /* opening is not tried again if writers crowd it out */
    if (!database) {
        print_error("%s\n", failure.detail);
        return NULL;
    }
    run_record run = sample_run("r");
    run.clock.position = 0;
    store_create_run(database, &run, &failure);
    int done = 0;
    for (int tries = 0; done < ROUNDS && tries < 1000; tries++) {
        if (!store_get_run(database, "r", &run, &failure)) continue;
        run.clock.position++;
        done += store_update_run(database, &run, &failure);
        run_record_free(&run);
    }
    store_close(database);
    return done == ROUNDS ? location : NULL;
}

static void servers_start_together_and_lose_no_update(void **state) {
    test_database *database = *state;
    database_empty(database);
    assert_int_equal(successes_together(THREADS, count_up, database->location), THREADS);
    assert_int_equal(database_sql(database, "SELECT position FROM runs"), THREADS * ROUNDS);
    assert_int_equal(database_sql(database, "SELECT revision FROM runs"), THREADS * ROUNDS + 1);
    assert_int_equal(database_sql(database, "SELECT count(*) FROM mazecast"), 1);
}

static void count_notice(void *count, const char *run_id) {
    if (run_id && strcmp(run_id, "r") == 0) ++*(atomic_int *)count;
}

static void a_listener_hears_changes_until_removed(void **state) {
    atomic_int heard = 0;
    run_record run = sample_run("r");
    assert_ok(store_create_run(store_of(state), &run, &error));
    store_listen(store_of(state), count_notice, &heard);
    assert_ok(store_update_run(store_of(state), &run, &error));
    await_count(&heard, 1);
    store_listen(store_of(state), NULL, NULL);
    int before = heard;
    assert_ok(store_update_run(store_of(state), &run, &error));
    assert_int_equal(heard, before);
}

static void audiences_give_revisions(void **state) {
    run_record run = sample_run("r");
    assert_ok(store_create_run(store_of(state), &run, &error));
    assert_ok(store_update_run(store_of(state), &run, &error));
    run_audience runs[] = {{"gone", 1, 9, 9}, {"r", 5, 9, 9}};
    assert_ok(store_exchange_audiences(store_of(state), NULL, 0, &error));
    for (int round = 0; round < 2; round++) {
        assert_ok(store_exchange_audiences(store_of(state), runs, 2, &error));
        assert_int_equal(runs[0].revision, 0);
        assert_int_equal(runs[1].revision, 2);
        assert_int_equal(runs[0].elsewhere + runs[1].elsewhere, 0);
    }
}

static void a_full_store_takes_nothing_new_but_clocks_change(void **state) {
    run_record run = sample_run("r"), other = sample_run("s");
    assert_ok(store_create_run(store_of(state), &run, &error));
    int64_t used = database_sql(*state, "SELECT stored_bytes FROM mazecast");
    store *small = open_again(*state, (uint64_t)used + 1000 + 256);
    assert_refused(put_maze(small, "m", 1001), PROBLEM_STORE_FULL);
    assert_refused(has_maze(small, "m"), PROBLEM_NOT_FOUND);
    assert_ok(put_maze(small, "m", 1000));
    assert_ok(put_maze(small, "m", 1000));
    assert_refused(store_create_run(small, &other, &error), PROBLEM_STORE_FULL);
    assert_ok(store_update_run(small, &run, &error));
    run.spec = "{}";
    assert_ok(store_update_run(small, &run, &error));
    run.spec = "{\"title\":\"this one is a good deal longer than the first spec was\"}";
    assert_refused(store_update_run(small, &run, &error), PROBLEM_STORE_FULL);
    assert_int_equal(revision_of(small, "r"), 3);

    assert_ok(store_expire(small, 0, &error));
    assert_int_equal(database_sql(*state, "SELECT stored_bytes FROM mazecast"), 0);
    assert_ok(store_create_run(small, &other, &error));
    store_close(small);
}

static void expiry_spares_what_is_recent_or_needed(void **state) {
    store *database = store_of(state);
    run_record old = sample_run("old"), used = sample_run("used");
    old.maze_id[0] = 'o';
    used.maze_id[0] = 'u';
    assert_ok(put_maze(database, "o", 9) && put_maze(database, "u", 9) &&
              put_maze(database, "again", 9));
    assert_ok(store_create_run(database, &old, &error) &&
              store_create_run(database, &used, &error));
    database_sql(*state, "UPDATE runs SET changed_us = changed_us - 7200000000");
    database_sql(*state, "UPDATE mazes SET changed_us = changed_us - 7200000000");
    assert_ok(store_update_run(database, &used, &error) && put_maze(database, "again", 9));

    assert_ok(store_expire(database, UINT64_MAX, &error) && store_expire(database, 9000, &error));
    assert_ok(revision_of(database, "old"));
    assert_ok(store_expire(database, 3600, &error));
    assert_refused(revision_of(database, "old"), PROBLEM_NOT_FOUND);
    assert_refused(has_maze(database, "o"), PROBLEM_NOT_FOUND);
    assert_ok(revision_of(database, "used") && has_maze(database, "u") &&
              has_maze(database, "again"));
}

enum { WRITERS = 4 };

static void *put_maze_with_others(void *database) {
    pthread_barrier_wait(&together);
    buffer document = {0};
    buffer_add_text(&document, "{}");
    problem ignored;
    bool stored = store_put_maze(database, "m", &document, &ignored);
    buffer_free(&document);
    return stored ? database : NULL;
}

static void a_lock_is_retryable_and_stops_no_reader(void **state) {
    run_record run = sample_run("r");
    assert_ok(store_create_run(store_of(state), &run, &error));
    session outsider;
    outsider_begin(&outsider, *state);
    session_run(&outsider, (statement){.sql = "UPDATE runs SET position = 0"});
    assert_refused(store_update_run(store_of(state), &run, &error), PROBLEM_UNAVAILABLE);
    assert_int_equal(revision_of(store_of(state), "r"), 1);
    outsider_end(&outsider);
    assert_int_equal(successes_together(WRITERS, put_maze_with_others, store_of(state)), WRITERS);
    assert_ok(store_update_run(store_of(state), &run, &error));
}

static void a_newer_schema_is_refused(void **state) {
    test_database *database = *state;
    database_sql(database, "UPDATE mazecast SET schema_version = 999");
    assert_null(store_open(database->location, UINT64_MAX, &error));
    assert_non_null(strstr(error.detail, "a newer Mazecast wrote it (schema version 999"));
    assert_int_equal(database_sql(database, "SELECT schema_version FROM mazecast"), 999);
}

static void another_programs_tables_are_refused(void **state) {
    test_database *database = *state;
    database_sql(database, "DROP TABLE mazecast");
    assert_null(store_open(database->location, UINT64_MAX, &error));
    assert_non_null(strstr(error.detail, "another program's tables"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DATABASE_TEST(a_large_maze_comes_back_whole),
        DATABASE_TEST(a_run_comes_back_whole_on_another_server),
        DATABASE_TEST(what_is_absent_is_not_found),
        DATABASE_TEST(a_stale_update_changes_nothing),
        DATABASE_TEST(servers_start_together_and_lose_no_update),
        DATABASE_TEST(a_listener_hears_changes_until_removed),
        DATABASE_TEST(audiences_give_revisions),
        DATABASE_TEST(a_full_store_takes_nothing_new_but_clocks_change),
        DATABASE_TEST(expiry_spares_what_is_recent_or_needed),
        DATABASE_TEST(a_lock_is_retryable_and_stops_no_reader),
        DATABASE_TEST(a_newer_schema_is_refused),
        DATABASE_TEST(another_programs_tables_are_refused),
    };
    int failed =
        cmocka_run_group_tests_name("SQLite", tests, sqlite_group_start, database_group_end);
    return failed + cmocka_run_group_tests_name("PostgreSQL", tests, postgres_group_start,
                                                database_group_end);
}
