#include "tests/support/databases.h"

#include "common/base/memory.h"
#include "server/log.h"
#include "server/store/postgres.h"
#include "tests/support/unit.h"

#include <ftw.h>
#include <libpq-fe.h>
#include <netinet/in.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_US = 120000000, PAUSE_US = 10000 };

static char directory[64], port[8], location[256];
static pid_t postgres;

static void make_directory(void) {
    log_set_level(LEVEL_ERROR);
    snprintf(directory, sizeof directory, "/tmp/mazecast-XXXXXX");
    assert_non_null(mkdtemp(directory));
}

static void choose_port(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(probe, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(probe, (struct sockaddr *)&address, &size), 0);
    close(probe);
    snprintf(port, sizeof port, "%d", ntohs(address.sin_port));
}

void postgres_start(void) {
    char *arguments[] = {"tests/support/postgres.sh", directory, port, NULL};
    assert_int_equal(posix_spawn(&postgres, arguments[0], NULL, NULL, arguments, environ), 0);
    for (int64_t start_us = monotonic_us(); PQping(location) != PQPING_OK; usleep(PAUSE_US))
        if (waitpid(postgres, NULL, WNOHANG) || monotonic_us() - start_us > PATIENCE_US)
            fail_msg("PostgreSQL did not start; see %s/log", directory);
}

void postgres_stop(void) {
    if (!postgres) return;
    kill(postgres, SIGINT);
    waitpid(postgres, NULL, 0);
    postgres = 0;
}

int sqlite_group_start(void **state) {
    (void)state;
    make_directory();
    snprintf(location, sizeof location, "%s/mazecast.db", directory);
    return 0;
}

int postgres_group_start(void **state) {
    (void)state;
    make_directory();
    choose_port();
    snprintf(location, sizeof location, "postgres://mazecast:s3cret-word@127.0.0.1:%s/postgres",
             port);
    postgres_start();
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int database_group_end(void **state) {
    (void)state;
    postgres_stop();
    return nftw(directory, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

store *open_again(const test_database *database, uint64_t max_bytes) {
    problem error;
    store *opened = store_open(database->location, max_bytes, &error);
    if (!opened) fail_msg("%s", error.detail);
    return opened;
}

int database_open(void **state) {
    test_database *database = xcalloc(1, sizeof *database);
    memcpy(database->location, location, sizeof location);
    database->store = open_again(database, UINT64_MAX);
    *state = database;
    return 0;
}

void database_empty(test_database *database) {
    store_close(database->store);
    database->store = NULL;
    if (is_postgres_url(location))
        database_sql(database, "DROP SCHEMA IF EXISTS mazecast CASCADE");
    else
        unlink(location);
}

int database_close(void **state) {
    database_empty(*state);
    free(*state);
    return 0;
}

void outsider_begin(session *work, const test_database *database) {
    const driver *kind = is_postgres_url(database->location) ? &postgres_driver : &sqlite_driver;
    session_start(work, pool_new(kind, database->location, 1));
    session_begin(work);
}

void outsider_end(session *work) {
    problem error;
    bool ok = session_end(work, &error);
    pool_free(work->pool);
    if (!ok) fail_msg("%s", error.detail);
}

int64_t database_sql(const test_database *database, const char *sql) {
    session work;
    outsider_begin(&work, database);
    int64_t number = session_number(&work, (statement){.sql = sql});
    outsider_end(&work);
    return number;
}

run_record sample_run(const char *id) {
    run_record run = {.spec = "{\"title\":\"Zoë's; DROP TABLE runs; -- \\\\ $1\"}",
                      .event_budget = 1ULL << 40,
                      .clock = {.position = UINT32_MAX,
                                .speed = 0.1 + 0.2,
                                .paused = true,
                                .anchor_us = monotonic_us()}};
    snprintf(run.id, sizeof run.id, "%s", id);
    for (size_t i = 0; i < TOKEN_HASH_SIZE; i++)
        run.token_hash[i] = (uint8_t)(i * 8);
    return run;
}

void await_count(const atomic_int *counter, int count) {
    for (int64_t start_us = monotonic_us(); *counter < count; usleep(PAUSE_US))
        if (monotonic_us() - start_us > PATIENCE_US) fail_msg("never reached %d", count);
}
