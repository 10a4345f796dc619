#include "server/store/postgres.h"

#include "server/log.h"
#include "server/store/driver.h"

#include <errno.h>
#include <libpq-fe.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

enum {
    ANSWER_WAIT_MS = 5000,
    SLOWEST_BYTES_PER_MS = 2000, /* a large maze gets longer */
    MAX_KEPT_BYTES = 1 << 20,    /* libpq's buffers never shrink */
    CLOCK_SAMPLES = 3,
    GOOD_ROUND_TRIP_US = 2000,
};

#define DATA_CORRUPTED "XX001"
#define INDEX_CORRUPTED "XX002"

bool is_postgres_url(const char *location) {
    return strncmp(location, "postgres://", 11) == 0 || strncmp(location, "postgresql://", 13) == 0;
}

static bool fail(const char *message, problem *error) {
    return problem_set(error, PROBLEM_UNAVAILABLE, "%.*s", (int)strcspn(message, "\n"), message);
}

static bool has_numeric_ports(const PQconninfoOption *option) {
    for (; option->keyword; option++)
        if (option->val && strcmp(option->keyword, "port") == 0)
            return strspn(option->val, "0123456789,") == strlen(option->val);
    return true;
}

/* To libpq the user ends at the first @ before any /. After that, one is safe only in the query. */
static bool has_stray_at_sign(const char *text) {
    size_t user = strcspn(text, "@/");
    if (text[user] == '@') {
        if (memchr(text, '?', user)) return true;
        text += user + 1;
    }
    return text[strcspn(text, "@?")] == '@';
}

/* libpq's own complaints quote the URL, and in a mistyped one it takes part of the password for a
 * host, a port or a database, which later messages would name. */
static bool check_url(const char *url, problem *error) {
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool parsed = options && has_numeric_ports(options);
    PQconninfoFree(options);
    if (parsed && !has_stray_at_sign(strstr(url, "://") + 3)) return true;
    return problem_set(error, PROBLEM_UNAVAILABLE,
                       "the URL is not of the form postgres://USER:PASSWORD@HOST:PORT/DATABASE"
                       "?OPTION=VALUE (within a part, write @ / ? %% as %%40 %%2F %%3F %%25)");
}

/* Sends what is pending and receives what has come, waiting for either to be possible. */
static bool exchange_bytes(PGconn *connection, int64_t *deadline_us, problem *error) {
    int unsent = PQflush(connection);
    if (unsent < 0) return fail(PQerrorMessage(connection), error);
    struct pollfd socket = {PQsocket(connection), POLLIN | (unsent ? POLLOUT : 0), 0};
    int64_t left_ms = (*deadline_us - monotonic_us()) / 1000;
    int ready = poll(&socket, 1, left_ms > 0 ? (int)left_ms : 0);
    if (ready < 0 && errno != EINTR) return fail(strerror(errno), error);
    if (ready == 0) return fail("PostgreSQL did not answer in time", error);
    /* A long answer that is still arriving is not late. */
    int64_t soon_us = monotonic_us() + 1000000;
    if (ready > 0 && *deadline_us < soon_us) *deadline_us = soon_us;
    return PQconsumeInput(connection) || fail(PQerrorMessage(connection), error);
}

static bool read_result(const PGresult *result, statement *query, problem *error) {
    ExecStatusType status = PQresultStatus(result);
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK && status != PGRES_SINGLE_TUPLE) {
        const char *code = PQresultErrorField(result, PG_DIAG_SQLSTATE);
        fail(PQresultErrorMessage(result), error);
        if (code && (!strcmp(code, DATA_CORRUPTED) || !strcmp(code, INDEX_CORRUPTED)))
            error->kind = PROBLEM_INTERNAL;
        return false;
    }
    query->has_swollen |= PQresultMemorySize(result) > MAX_KEPT_BYTES;
    for (int r = 0; r < PQntuples(result); r++, query->rows++) {
        sql_value row[MAX_COLUMNS] = {0};
        for (int c = 0; c < PQnfields(result) && c < MAX_COLUMNS; c++)
            if (!PQgetisnull(result, r, c))
                row[c] = (sql_value){PQgetvalue(result, r, c), (size_t)PQgetlength(result, r, c)};
        if (query->read) query->read(query->context, row);
    }
    return true;
}

/* Returns how many bytes it queued, or -1. */
static int64_t send_statement(PGconn *connection, const statement *query) {
    int count = 0;
    for (const char *at = query->sql; (at = strchr(at, '$')); at++) {
        int number = (int)strtol(at + 1, NULL, 10);
        if (number > count) count = number;
    }
    char *values[MAX_PARAMETERS] = {0};
    int64_t bytes = 0;
    bool copied = true;
    for (int i = 0; i < count; i++) {
        sql_value value = query->parameters[i];
        if (value.data && !(values[i] = strndup(value.data, value.size))) copied = false;
        bytes += (int64_t)value.size;
    }
    bool sent =
        copied && PQsendQueryParams(connection, query->sql, count, NULL,
                                    (const char *const *)values, NULL, NULL, query->wants_bytes);
    for (int i = 0; i < count; i++)
        free(values[i]);
    return sent ? bytes : -1;
}

/* PQexec would wait for ever on a server that is frozen but whose kernel still answers. */
static bool run(void *connection, statement *query, problem *error) {
    int64_t bytes = send_statement(connection, query);
    if (bytes < 0) return fail(PQerrorMessage(connection), error);
    PQsetSingleRowMode(connection);
    query->has_swollen = bytes > MAX_KEPT_BYTES;
    int64_t deadline_us = monotonic_us() + (ANSWER_WAIT_MS + bytes / SLOWEST_BYTES_PER_MS) * 1000;
    for (bool ok = true;;) {
        while (PQisBusy(connection))
            if (!exchange_bytes(connection, &deadline_us, error)) return false;
        PGresult *result = PQgetResult(connection);
        if (!result) return ok;
        ok = ok && read_result(result, query, error);
        PQclear(result);
    }
}

static void add_piece(void *out, const sql_value *row) {
    buffer_add(out, row[0].data, row[0].size);
}

/* libpq would hold a long row twice, and keep room for it afterwards. It is cut
 * as bytes because PostgreSQL finds a place in text by counting from its start. */
static bool read_document(void *connection, const char *id, buffer *out, problem *error) {
    statement select = {
        .sql = "WITH whole AS MATERIALIZED"
               " (SELECT convert_to(document, 'UTF8') AS bytes FROM mazes WHERE id = $1)"
               " SELECT substr(bytes, first, 262144)"
               " FROM whole, generate_series(1, length(bytes), 262144) AS first",
        .parameters = {{id, strlen(id)}},
        .wants_bytes = true,
        .read = add_piece,
        .context = out};
    return run(connection, &select, error);
}

static void disconnect(void *connection) {
    PQfinish(connection);
}

static void log_notice(void *context, const char *message) {
    (void)context;
    log_line(LEVEL_DEBUG, "PostgreSQL: %.*s", (int)strcspn(message, "\n"), message);
}

static bool configure(PGconn *connection, problem *error) {
    if (PQstatus(connection) != CONNECTION_OK || PQsetnonblocking(connection, 1) != 0)
        return fail(PQerrorMessage(connection), error);
    PQsetNoticeProcessor(connection, log_notice, NULL);
    /* The last keeps a server that froze in a transaction from holding up the others. */
    statement settings = {.sql =
                              "SELECT set_config('search_path', 'mazecast', false),"
                              " set_config('synchronous_commit', 'on', false),"
                              " set_config('default_transaction_isolation',"
                              "            'read committed', false),"
                              " set_config('lock_timeout', '3s', false),"
                              " set_config('idle_in_transaction_session_timeout', '30s', false)"};
    return run(connection, &settings, error);
}

static void *connect_to_url(const char *url, problem *error) {
    if (!check_url(url, error)) return NULL;
    /* The URL's own options override those that come before it. */
    const char *keys[] = {"connect_timeout",
                          "fallback_application_name",
                          "tcp_user_timeout",
                          "target_session_attrs",
                          "dbname",
                          "client_encoding",
                          NULL};
    const char *values[] = {"3", "mazecast", "10000", "read-write", url, "UTF8", NULL};
    PGconn *connection = PQconnectdbParams(keys, values, 1);
    if (configure(connection, error)) return connection;
    disconnect(connection);
    return NULL;
}

static bool is_usable(void *connection) {
    /* After a restart the first read finds the farewell, and the second the closed socket. */
    for (int reads = 0; reads < 2; reads++)
        if (!PQconsumeInput(connection)) return false;
    /* A primary that has been fenced says so, and a new connection will look for its successor. */
    const char *read_only = PQparameterStatus(connection, "default_transaction_read_only");
    return PQtransactionStatus(connection) == PQTRANS_IDLE &&
           !(read_only && !strcmp(read_only, "on"));
}

static void read_time(void *time_us, const sql_value *row) {
    *(int64_t *)time_us = strtoll(row[0].data, NULL, 10);
}

/* The database read its clock somewhere within the round trip, so the shortest trip is best. */
static bool clock_offset(void *connection, int64_t *offset_us, problem *error) {
    int64_t best_trip_us = INT64_MAX;
    for (int i = 0; i < CLOCK_SAMPLES && best_trip_us > GOOD_ROUND_TRIP_US; i++) {
        int64_t time_us = 0, sent_us = monotonic_us();
        statement query = {.sql = "SELECT (extract(epoch FROM clock_timestamp()) * 1e6)::bigint",
                           .read = read_time,
                           .context = &time_us};
        if (!run(connection, &query, error)) return false;
        int64_t trip_us = monotonic_us() - sent_us;
        if (trip_us >= best_trip_us) continue;
        best_trip_us = trip_us;
        *offset_us = time_us - (sent_us + trip_us / 2);
    }
    return true;
}

static bool set_up(void *connection, problem *error) {
    statement forget_killed_servers = {
        .sql = "DELETE FROM audiences WHERE seen < now() - interval '1 hour'"};
    return run(connection, &forget_killed_servers, error);
}

const driver postgres_driver = {
    .connect = connect_to_url,
    .disconnect = disconnect,
    .is_usable = is_usable,
    .run = run,
    .read_document = read_document,
    .clock_offset = clock_offset,
    .set_up = set_up,
    .begin = "BEGIN",
    .lock_schema = "SELECT pg_advisory_xact_lock(x'6d617a6563617374'::bigint)", /* "mazecast" */
    /* Audiences are rewritten every second and worthless after a crash, so they skip the log. */
    .make_schema = "DO 'BEGIN"
                   " IF to_regnamespace(''mazecast'') IS NULL THEN CREATE SCHEMA mazecast; END IF;"
                   " CREATE UNLOGGED TABLE audiences ("
                   "   server TEXT PRIMARY KEY, viewers JSONB NOT NULL, seen TIMESTAMPTZ NOT NULL);"
                   " END'",
    .list_tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'mazecast'",
    .announce = "SELECT pg_notify('" NOTICE_CHANNEL "', $1)",
    .exchange_audiences =
        "WITH mine AS (INSERT INTO audiences VALUES ($2, $1, now()) ON CONFLICT (server)"
        "              DO UPDATE SET viewers = excluded.viewers, seen = excluded.seen),"
        " others AS (SELECT key AS id, sum(value::bigint) AS viewers"
        "            FROM audiences, jsonb_each_text(viewers)"
        "            WHERE server <> $2 AND seen > now() - interval '5 seconds' GROUP BY key)"
        " SELECT revision, coalesce(others.viewers, 0), id"
        " FROM jsonb_object_keys($1) AS here (id) JOIN runs USING (id) LEFT JOIN others USING (id)",
    .leave = "DELETE FROM audiences WHERE server = $1",
};
