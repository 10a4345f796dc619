#include "server/playback.h"
#include "server/store/driver.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static bool fail(sqlite3 *connection, problem *error) {
    int code = sqlite3_errcode(connection), cause = sqlite3_system_errno(connection);
    if (cause && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN))
        return problem_set(error, PROBLEM_UNAVAILABLE, "%s (%s)", sqlite3_errmsg(connection),
                           strerror(cause));
    bool damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
    return problem_set(error, damaged ? PROBLEM_INTERNAL : PROBLEM_UNAVAILABLE, "%s",
                       sqlite3_errmsg(connection));
}

static void disconnect(void *connection) {
    sqlite3_close(connection);
}

static void *connect_to_file(const char *location, problem *error) {
    const char *settings = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                           "PRAGMA journal_size_limit = 16777216";
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    sqlite3 *connection;
    if (sqlite3_open_v2(location, &connection, flags, NULL) == SQLITE_OK &&
        sqlite3_busy_timeout(connection, LOCK_WAIT_MS) == SQLITE_OK &&
        sqlite3_exec(connection, settings, NULL, NULL, NULL) == SQLITE_OK)
        return connection;
    fail(connection, error);
    disconnect(connection);
    return NULL;
}

static bool is_usable(void *connection) {
    return sqlite3_get_autocommit(connection);
}

static int bind_parameters(sqlite3_stmt *prepared, const statement *query) {
    int status = SQLITE_OK;
    /* To SQLite "$2" is a name, whose index is its order of appearance. */
    for (int i = 1; status == SQLITE_OK && i <= sqlite3_bind_parameter_count(prepared); i++) {
        long number = strtol(sqlite3_bind_parameter_name(prepared, i) + 1, NULL, 10);
        sql_value value = query->parameters[number - 1];
        status =
            sqlite3_bind_text64(prepared, i, value.data, value.size, SQLITE_STATIC, SQLITE_UTF8);
    }
    return status;
}

static void read_row(sqlite3_stmt *prepared, statement *query) {
    sql_value row[MAX_COLUMNS] = {0};
    for (int i = 0; i < sqlite3_column_count(prepared) && i < MAX_COLUMNS; i++) {
        row[i].data = (const char *)sqlite3_column_text(prepared, i);
        row[i].size = (size_t)sqlite3_column_bytes(prepared, i);
    }
    if (query->read) query->read(query->context, row);
    query->rows++;
}

static bool run(void *connection, statement *query, problem *error) {
    sqlite3_stmt *prepared;
    int status = sqlite3_prepare_v2(connection, query->sql, -1, &prepared, NULL);
    if (status == SQLITE_OK) status = bind_parameters(prepared, query);
    if (status == SQLITE_OK)
        while ((status = sqlite3_step(prepared)) == SQLITE_ROW)
            read_row(prepared, query);
    bool done = status == SQLITE_DONE || fail(connection, error);
    sqlite3_finalize(prepared);
    return done;
}

static bool copy_document(sqlite3 *connection, sqlite3_int64 row, buffer *out) {
    sqlite3_blob *blob;
    if (sqlite3_blob_open(connection, "main", "mazes", "document", row, 0, &blob) != SQLITE_OK)
        return false;
    int size = sqlite3_blob_bytes(blob);
    bool copied = sqlite3_blob_read(blob, buffer_reserve(out, (size_t)size), size, 0) == SQLITE_OK;
    if (copied) out->size += (size_t)size;
    return sqlite3_blob_close(blob) == SQLITE_OK && copied;
}

/* The open statement keeps the row from changing while it is copied. */
static bool read_document(void *connection, const char *id, buffer *out, problem *error) {
    sqlite3_stmt *prepared;
    int status =
        sqlite3_prepare_v2(connection, "SELECT rowid FROM mazes WHERE id = ?", -1, &prepared, NULL);
    if (status == SQLITE_OK) status = sqlite3_bind_text(prepared, 1, id, -1, SQLITE_STATIC);
    if (status == SQLITE_OK) status = sqlite3_step(prepared);
    bool done = status == SQLITE_DONE ||
                (status == SQLITE_ROW &&
                 copy_document(connection, sqlite3_column_int64(prepared, 0), out)) ||
                fail(connection, error);
    sqlite3_finalize(prepared);
    return done;
}

static bool clock_offset(void *connection, int64_t *offset_us, problem *error) {
    (void)connection, (void)error;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    *offset_us = (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000 - monotonic_us();
    return true;
}

static bool set_up(void *connection, problem *error) {
    if (sqlite3_db_readonly(connection, "main"))
        return problem_set(error, PROBLEM_UNAVAILABLE, "this user may not write to the file");
    /* Changing the journal needs the whole file, and SQLite does not wait for that itself. */
    int64_t deadline_us = monotonic_us() + LOCK_WAIT_MS * 1000;
    while (sqlite3_exec(connection, "PRAGMA journal_mode = WAL", NULL, NULL, NULL) != SQLITE_OK) {
        if (sqlite3_errcode(connection) != SQLITE_BUSY || monotonic_us() > deadline_us)
            return fail(connection, error);
        sqlite3_sleep(10);
    }
    return true;
}

const driver sqlite_driver = {
    .connect = connect_to_file,
    .disconnect = disconnect,
    .is_usable = is_usable,
    .run = run,
    .read_document = read_document,
    .clock_offset = clock_offset,
    .set_up = set_up,
    .begin = "BEGIN IMMEDIATE",
    .list_tables = "SELECT name FROM sqlite_master WHERE type = 'table'",
    .exchange_audiences = "SELECT revision, 0, runs.id FROM json_each($1) AS here"
                          " CROSS JOIN runs ON runs.id = here.key",
};
