#include "common/base/memory.h"
#include "server/log.h"
#include "server/store/internal.h"
#include "server/store/schema.h"

#include <openssl/rand.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_READERS = 6, MAX_WRITERS = 3, WARNING_INTERVAL_US = 5000000 };

static void make_pools(store *database) {
    /* A second connection to :memory: would be a second database. */
    bool in_memory = strcmp(database->location, ":memory:") == 0;
    database->pool = pool_new(database->driver, database->location, in_memory ? 1 : MAX_READERS);
    /* SQLite lets one write at a time, and those that wait for its lock poll, so one can starve. */
    size_t writers = store_is_shared(database) ? MAX_WRITERS : 1;
    database->writing =
        in_memory ? database->pool : pool_new(database->driver, database->location, writers);
}

static bool connect_store(store *database, problem *error) {
    if (RAND_bytes((uint8_t *)&database->server_id, sizeof database->server_id) != 1)
        return problem_set(error, PROBLEM_UNAVAILABLE, "the system gave no random bytes");
    if (!schema_prepare(database->pool, error) || !store_ping(database, error)) return false;
    if (!store_is_shared(database)) return true;
    database->notices = notices_start(database->location, store_notify, database, error);
    return database->notices != NULL;
}

store *store_open(const char *location, uint64_t max_bytes, problem *error) {
    bool postgres = is_postgres_url(location);
    /* Not quoted, and not made into a file's name, since it may hold a password. */
    if (!postgres && (!*location || strstr(location, "://") || strstr(location, "password="))) {
        problem_set(error, PROBLEM_UNAVAILABLE,
                    "the database must be a file, or a URL that starts with postgres://");
        return NULL;
    }
    store *database = xcalloc(1, sizeof *database);
    database->location = xstrdup(location);
    database->driver = postgres ? &postgres_driver : &sqlite_driver;
    database->max_bytes = max_bytes;
    make_pools(database);
    pthread_mutex_init(&database->listener_lock, NULL);

    problem cause;
    if (connect_store(database, &cause)) return database;
    problem_set(error, cause.kind, "cannot use the database %.300s: %s",
                postgres ? "on PostgreSQL" : location, cause.detail);
    store_close(database);
    return NULL;
}

static void withdraw_viewers(store *database) {
    session work;
    session_start(&work, database->pool);
    session_run(&work, (statement){.sql = database->driver->leave,
                                   .parameters = {SQL_NUMBER(database->server_id)}});
    problem ignored; /* they lapse anyway */
    session_end(&work, &ignored);
}

void store_close(store *database) {
    if (!database) return;
    if (database->notices && pool_has_idle(database->pool)) withdraw_viewers(database);
    notices_stop(database->notices);
    if (database->writing != database->pool) pool_free(database->writing);
    pool_free(database->pool);
    pthread_mutex_destroy(&database->listener_lock);
    free(database->location);
    free(database);
}

bool store_finish(store *database, session *work, problem *error) {
    if (session_end(work, error)) return true;
    bool damaged = error->kind == PROBLEM_INTERNAL;
    if (!damaged && error->kind != PROBLEM_UNAVAILABLE) return false;
    int64_t now_us = monotonic_us(), due_us = database->next_warning_us;
    bool warn =
        now_us >= due_us && atomic_compare_exchange_strong(&database->next_warning_us, &due_us,
                                                           now_us + WARNING_INTERVAL_US);
    log_line(damaged ? LEVEL_ERROR
             : warn  ? LEVEL_WARN
                     : LEVEL_DEBUG,
             "database: %s", error->detail);
    return problem_reword(
        error, "%s",
        damaged ? "the database is damaged where this is kept; the server's operator must repair "
                  "it or restore a backup"
                : "the database is unreachable, locked or out of disk space; try again soon");
}

void store_start_write(store *database, session *work) {
    session_start(work, database->writing);
}

bool store_finish_write(store *database, session *work, problem *error) {
    bool written = store_finish(database, work, error);
    if (written && work->has_charged) database->stored_bytes = (uint64_t)work->stored_bytes;
    if (!written && error->kind >= PROBLEM_INTERNAL) database->failed_writes++;
    return written;
}

void store_charge(store *database, session *work, int64_t bytes) {
    int64_t total = session_number(
        work, (statement){.sql = "UPDATE mazecast SET stored_bytes = stored_bytes + $1"
                                 " RETURNING stored_bytes",
                          .parameters = {SQL_NUMBER(bytes)}});
    work->stored_bytes = total;
    work->has_charged = true;
    if (bytes > 0 && (uint64_t)total > database->max_bytes)
        session_fail(work, PROBLEM_STORE_FULL,
                     "the store is full: %lld more bytes would pass its limit of %llu "
                     "(--max-store-bytes); solving and watching still work",
                     (long long)bytes, (unsigned long long)database->max_bytes);
}

bool store_is_id(const char *text) {
    for (; *text; text++)
        if ((unsigned char)*text > 127) return false;
    return true;
}

bool store_is_shared(const store *database) {
    return database->driver == &postgres_driver;
}

bool store_ping(store *database, problem *error) {
    session work;
    session_start(&work, database->pool);
    int64_t bytes = session_number(&work, (statement){.sql = "SELECT stored_bytes FROM mazecast"});
    if (!work.failed) database->stored_bytes = (uint64_t)bytes;
    return store_finish(database, &work, error);
}

store_statistics store_get_statistics(const store *database) {
    return (store_statistics){database->stored_bytes, database->failed_writes};
}

void store_listen(store *database, store_listener *listener, void *context) {
    pthread_mutex_lock(&database->listener_lock);
    database->listener = listener;
    database->listener_context = context;
    pthread_mutex_unlock(&database->listener_lock);
}

void store_notify(void *database, const char *run_id) {
    store *self = database;
    pthread_mutex_lock(&self->listener_lock);
    if (self->listener) self->listener(self->listener_context, run_id);
    pthread_mutex_unlock(&self->listener_lock);
}

static void add_size(void *total, const sql_value *row) {
    *(int64_t *)total += sql_to_number(row[0]);
}

/* In batches, so that a first sweep of a large store keeps no writer waiting for long. */
static bool delete_old(store *database, const char *sql, int64_t age_us, problem *error) {
    for (;;) {
        session work;
        store_start_write(database, &work);
        int64_t before_us = monotonic_us() + session_clock_offset(&work) - age_us, freed = 0;
        session_begin(&work);
        store_charge(database, &work, 0);
        session_run(&work, (statement){.sql = sql,
                                       .parameters = {SQL_NUMBER(before_us)},
                                       .read = add_size,
                                       .context = &freed});
        store_charge(database, &work, -freed);
        if (!store_finish_write(database, &work, error)) return false;
        if (!freed) return true;
    }
}

bool store_expire(store *database, uint64_t age_seconds, problem *error) {
    /* The outer test spares a run that changed while the inner one was choosing. */
    const char *runs = "DELETE FROM runs WHERE changed_us <= $1 AND id IN"
                       " (SELECT id FROM runs WHERE changed_us <= $1 LIMIT 500)"
                       " RETURNING size + hall_size";
    const char *mazes = "DELETE FROM mazes WHERE id IN (SELECT id FROM mazes WHERE changed_us <= $1"
                        " AND NOT EXISTS (SELECT 1 FROM runs WHERE maze_id = mazes.id) LIMIT 50)"
                        " RETURNING size";
    int64_t age_us = (int64_t)LESSER(age_seconds, (uint64_t)INT64_MAX / 2000000) * 1000000;
    return delete_old(database, runs, age_us, error) && delete_old(database, mazes, age_us, error);
}
