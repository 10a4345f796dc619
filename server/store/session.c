#include "server/store/session.h"

#include "common/base/memory.h"
#include "server/playback.h"
#include "server/store/waiting.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

enum { POOL_WAIT_US = 3000000, TIMED_OUT_US = LOCK_WAIT_MS * 900 };

typedef struct waiter {
    TAILQ_ENTRY(waiter) in_line;
} waiter;

struct pool {
    const driver *driver;
    const char *location;
    jam *jam;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    TAILQ_HEAD(, waiter) line;
    size_t free_places; /* sessions that may still start */
    size_t idle_count;
    void *idle[];
};

pool *pool_new(const driver *kind, const char *location, size_t max_connections) {
    pool *connections = xcalloc(1, sizeof(pool) + max_connections * sizeof(void *));
    connections->driver = kind;
    connections->location = location;
    connections->jam = jam_new();
    connections->free_places = max_connections;
    pthread_mutex_init(&connections->lock, NULL);
    condition_init(&connections->changed);
    TAILQ_INIT(&connections->line);
    return connections;
}

void pool_free(pool *connections) {
    for (size_t i = 0; i < connections->idle_count; i++)
        connections->driver->disconnect(connections->idle[i]);
    jam_free(connections->jam);
    pthread_cond_destroy(&connections->changed);
    pthread_mutex_destroy(&connections->lock);
    free(connections);
}

bool pool_has_idle(pool *connections) {
    pthread_mutex_lock(&connections->lock);
    size_t count = connections->idle_count;
    bool found = count && connections->driver->is_usable(connections->idle[count - 1]);
    pthread_mutex_unlock(&connections->lock);
    return found;
}

static bool is_turn_of(const pool *connections, const waiter *self) {
    return connections->free_places && TAILQ_FIRST(&connections->line) == self;
}

/* A place may come without a connection. */
static bool take_place(pool *connections, void **connection) {
    int64_t deadline_us = monotonic_us() + POOL_WAIT_US;
    pthread_mutex_lock(&connections->lock);
    waiter self;
    TAILQ_INSERT_TAIL(&connections->line, &self, in_line);
    for (bool in_time = true; !is_turn_of(connections, &self) && in_time;)
        in_time = condition_wait_until(&connections->changed, &connections->lock, deadline_us);
    bool taken = is_turn_of(connections, &self);
    TAILQ_REMOVE(&connections->line, &self, in_line);
    pthread_cond_broadcast(&connections->changed);
    if (taken) {
        connections->free_places--;
        if (connections->idle_count) *connection = connections->idle[--connections->idle_count];
    }
    pthread_mutex_unlock(&connections->lock);
    return taken;
}

static void return_place(pool *connections, void *connection) {
    pthread_mutex_lock(&connections->lock);
    if (connection) connections->idle[connections->idle_count++] = connection;
    connections->free_places++;
    pthread_cond_broadcast(&connections->changed);
    pthread_mutex_unlock(&connections->lock);
}

static void drop_if_unfit(session *work) {
    if (!work->connection || (!work->is_swollen && work->driver->is_usable(work->connection)))
        return;
    work->driver->disconnect(work->connection);
    work->connection = NULL;
}

void session_start(session *work, pool *connections) {
    *work = (session){
        .driver = connections->driver,
    };
    if (!jam_admit(connections->jam)) {
        session_fail(work, PROBLEM_UNAVAILABLE, "a call timed out, and another is still waiting");
        return;
    }
    work->jam = connections->jam;
    work->started_us = monotonic_us();
    if (!take_place(connections, &work->connection)) {
        session_fail(work, PROBLEM_UNAVAILABLE, "every connection is busy");
        return;
    }
    work->pool = connections;
    drop_if_unfit(work);
    if (!work->connection)
        work->connection = work->driver->connect(connections->location, &work->error);
    work->failed = !work->connection;
}

void session_begin(session *work) {
    session_run(work, (statement){.sql = work->driver->begin});
    work->in_transaction = !work->failed;
}

size_t session_run(session *work, statement query) {
    if (work->failed || !query.sql) return 0;
    work->failed = !work->driver->run(work->connection, &query, &work->error);
    work->is_swollen |= query.has_swollen;
    return work->failed ? 0 : query.rows;
}

static void read_number(void *number, const sql_value *row) {
    *(int64_t *)number = sql_to_number(row[0]);
}

int64_t session_number(session *work, statement query) {
    int64_t number = 0;
    query.read = read_number;
    query.context = &number;
    return session_run(work, query) ? number : 0;
}

int64_t session_clock_offset(session *work) {
    int64_t offset_us = 0;
    if (!work->failed)
        work->failed = !work->driver->clock_offset(work->connection, &offset_us, &work->error);
    return offset_us;
}

void session_fail(session *work, problem_kind kind, const char *format, ...) {
    if (work->failed) return;
    char detail[sizeof work->error.detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    work->failed = true;
    problem_set(&work->error, kind, "%s", detail);
}

bool session_end(session *work, problem *error) {
    if (work->in_transaction) {
        session_run(work, (statement){.sql = "COMMIT"});
        problem ignored; /* a connection that cannot roll back is closed, to the same effect */
        if (work->failed)
            work->driver->run(work->connection, &(statement){.sql = "ROLLBACK"}, &ignored);
    }
    if (work->failed) *error = work->error;
    if (work->is_swollen || work->failed) drop_if_unfit(work);
    if (work->pool) return_place(work->pool, work->connection);
    bool unavailable = work->failed && work->error.kind == PROBLEM_UNAVAILABLE;
    if (work->jam)
        jam_report(work->jam, unavailable && monotonic_us() - work->started_us >= TIMED_OUT_US);
    return !work->failed;
}

sql_value sql_text(const char *text) {
    return (sql_value){text, text ? strlen(text) : 0};
}

sql_value sql_format_number(char digits[NUMBER_TEXT_SIZE], int64_t number) {
    snprintf(digits, NUMBER_TEXT_SIZE, "%" PRId64, number);
    return sql_text(digits);
}

int64_t sql_to_number(sql_value value) {
    return value.data ? strtoll(value.data, NULL, 10) : 0;
}
