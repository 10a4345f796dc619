/* What is particular to each database: files and disks; other servers and lost connections. */
#include "common/base/memory.h"
#include "tests/support/databases.h"
#include "tests/support/unit.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static problem error;

static void assert_not_opened(const char *location, const char *cause) {
    assert_null(store_open(location, UINT64_MAX, &error));
    if (!strstr(error.detail, cause)) fail_msg("\"%s\" lacks \"%s\"", error.detail, cause);
}

static buffer read_file(const char *path) {
    enum { ENOUGH = 1 << 20 };
    buffer bytes = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    bytes.size = fread(buffer_reserve(&bytes, ENOUGH), 1, ENOUGH, file);
    fclose(file);
    return bytes;
}

static void assert_refused_untouched(const char *path, const char *cause) {
    buffer before = read_file(path);
    assert_not_opened(path, cause);
    buffer after = read_file(path);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.data, before.data, before.size);
    buffer_free(&before);
    buffer_free(&after);
}

static void a_refused_file_keeps_every_byte(void **state) {
    test_database *database = *state;
    store_close(database->store);
    database->store = NULL;
    database_sql(database, "UPDATE mazecast SET schema_version = 999");
    assert_refused_untouched(database->location, "newer Mazecast");

    database_empty(database);
    database_sql(database, "CREATE TABLE grades (student TEXT)");
    assert_refused_untouched(database->location, "another program");

    FILE *file = fopen(database->location, "w");
    assert_non_null(file);
    fputs("Notes for the lecture on Tuesday\n", file);
    fclose(file);
    assert_refused_untouched(database->location, "not a database");
}

static void a_bad_place_is_named(void **state) {
    char path[300];
    snprintf(path, sizeof path, "%s.missing/x.db", ((test_database *)*state)->location);
    assert_not_opened(path, "No such file or directory");
    assert_not_opened(path, path);
    assert_not_opened("", "must be a file");
}

static void a_disk_that_takes_no_more_is_retryable(void **state) {
    store *database = ((test_database *)*state)->store;
    run_record run = sample_run("r"), read;
    assert_true(store_create_run(database, &run, &error));
    buffer document = {0};
    while (document.size < 2000000)
        buffer_add_text(&document, "0123456789abcdef");

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000000, usual.rlim_max});
    bool stored = store_put_maze(database, "m", &document, &error);
    problem_kind kind = error.kind;
    bool readable = store_get_run(database, "r", &read, &error);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_false(stored);
    assert_int_equal(kind, PROBLEM_UNAVAILABLE);
    assert_true(readable);
    assert_true(store_put_maze(database, "m", &document, &error));
    assert_int_equal(database_sql(*state, "SELECT stored_bytes - (SELECT size FROM runs)"
                                          " - (SELECT size FROM mazes) FROM mazecast"),
                     0);
    run_record_free(&read);
    buffer_free(&document);
}

static atomic_int hog_turns;
static atomic_bool hog_may_stop;

/* Like a writer on a slow disk, which comes straight back for more. */
static void *hog_connection(void *connections) {
    while (!hog_may_stop) {
        session work;
        session_start(&work, connections);
        hog_turns++;
        usleep(50000);
        problem ignored;
        session_end(&work, &ignored);
    }
    return NULL;
}

static void a_busy_writer_starves_no_other(void **state) {
    pool *one = pool_new(&sqlite_driver, ((test_database *)*state)->location, 1);
    pthread_t hog;
    pthread_create(&hog, NULL, hog_connection, one);
    int served = 0;
    for (int i = 0; i < 5; i++) {
        await_count(&hog_turns, hog_turns + 1);
        session work;
        session_start(&work, one);
        served += session_end(&work, &error);
    }
    hog_may_stop = true;
    pthread_join(hog, NULL);
    pool_free(one);
    assert_int_equal(served, 5);
}

static void no_message_holds_a_password(void **state) {
    const char *host = strchr(((test_database *)*state)->location, '@');
    const char *starts[] = {"postgres://mazecast:wrong-hush", "postgres://mazecast:%zz-hush",
                            "postgres://mazecast:a@hush",     "postgres://mazecast:hush/hush",
                            "postgre://mazecast:hush",        "password=hush "};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        char url[300];
        snprintf(url, sizeof url, "%s%s", starts[i], host);
        assert_not_opened(url, i == 0 ? "authentication failed" : "postgres://");
        assert_null(strstr(error.detail, "hush"));
    }
    const char *mistyped[] = {"postgres://127.0.0.1:hush", "postgres://127.0.0.1?password=a@hush"};
    for (size_t i = 0; i < COUNT_OF(mistyped); i++) {
        assert_not_opened(mistyped[i], "not of the form");
        assert_null(strstr(error.detail, "hush"));
    }
}

static uint32_t viewers_elsewhere(store *database, uint32_t here) {
    run_audience run = {.run_id = "r", .here = here};
    assert_true(store_exchange_audiences(database, &run, 1, &error));
    return run.elsewhere;
}

static void viewers_are_summed_and_lapse(void **state) {
    store *first = ((test_database *)*state)->store;
    store *second = open_again(*state, UINT64_MAX), *third = open_again(*state, UINT64_MAX);
    run_record run = sample_run("r");
    assert_true(store_create_run(first, &run, &error));
    assert_int_equal(viewers_elsewhere(second, 20), 0);
    assert_int_equal(viewers_elsewhere(third, 300), 20);
    assert_int_equal(viewers_elsewhere(first, 1), 320);
    assert_true(store_exchange_audiences(second, NULL, 0, &error));
    assert_int_equal(viewers_elsewhere(first, 1), 300);
    store_close(third);
    assert_int_equal(viewers_elsewhere(first, 1), 0);
    assert_int_equal(viewers_elsewhere(second, 20), 1);
    database_sql(*state, "UPDATE audiences SET seen = seen - interval '6 seconds'");
    assert_int_equal(viewers_elsewhere(first, 1), 0);
    store_close(second);
}

static atomic_int changes, resets;

static void count_notice(void *context, const char *run_id) {
    (void)context;
    ++*(run_id ? &changes : &resets);
}

static void notices_resume_after_a_restart(void **state) {
    store *writer = ((test_database *)*state)->store, *reader = open_again(*state, UINT64_MAX);
    run_record run = sample_run("r");
    assert_true(store_create_run(writer, &run, &error));
    postgres_stop();
    assert_false(store_update_run(writer, &run, &error));
    assert_int_equal(error.kind, PROBLEM_UNAVAILABLE);
    assert_null(strstr(error.detail, "127.0.0.1"));

    store_listen(reader, count_notice, NULL);
    postgres_start();
    await_count(&resets, 1);
    assert_true(store_update_run(writer, &run, &error));
    await_count(&changes, 1);
    assert_true(store_ping(reader, &error)); /* its pooled connection died unseen */
    store_close(reader);
}

static void a_silent_database_times_out(void **state) {
    session outsider;
    outsider_begin(&outsider, *state);
    session_run(&outsider, (statement){.sql = "SELECT pg_sleep(600)"});
    assert_false(session_end(&outsider, &error));
    assert_string_equal(error.detail, "PostgreSQL did not answer in time");
    assert_false(pool_has_idle(outsider.pool));
    pool_free(outsider.pool);
}

int main(void) {
    const struct CMUnitTest sqlite[] = {
        DATABASE_TEST(a_refused_file_keeps_every_byte),
        DATABASE_TEST(a_bad_place_is_named),
        DATABASE_TEST(a_disk_that_takes_no_more_is_retryable),
        DATABASE_TEST(a_busy_writer_starves_no_other),
    };
    const struct CMUnitTest postgres[] = {
        DATABASE_TEST(no_message_holds_a_password),
        DATABASE_TEST(viewers_are_summed_and_lapse),
        DATABASE_TEST(notices_resume_after_a_restart),
        DATABASE_TEST(a_silent_database_times_out),
    };
    int failed = cmocka_run_group_tests(sqlite, sqlite_group_start, database_group_end);
    return failed + cmocka_run_group_tests(postgres, postgres_group_start, database_group_end);
}
