#include "server/store/schema.h"

#include "common/base/memory.h"

#include <string.h>

/* Append only: databases in use have run the rows of every released version. Times are
 * microseconds since 1970 on the database's clock, and `size` is what a row adds to stored_bytes.
 */
static const struct {
    int64_t version;
    const char *sql;
} migrations[] = {
    {1, "CREATE TABLE mazecast (schema_version BIGINT NOT NULL, stored_bytes BIGINT NOT NULL)"},
    {1, "INSERT INTO mazecast VALUES (0, 0)"},
    {1, "CREATE TABLE mazes (id TEXT PRIMARY KEY, changed_us BIGINT NOT NULL,"
        " size BIGINT NOT NULL, document TEXT NOT NULL)"},
    /* The speed is text because SQLite rounds a real number when it gives it as text. */
    {1, "CREATE TABLE runs (id TEXT PRIMARY KEY, revision BIGINT NOT NULL,"
        " changed_us BIGINT NOT NULL, size BIGINT NOT NULL, token_hash TEXT NOT NULL,"
        " maze_id TEXT REFERENCES mazes (id), event_budget BIGINT NOT NULL,"
        " position BIGINT NOT NULL, speed TEXT NOT NULL, paused INTEGER NOT NULL,"
        " anchor_us BIGINT NOT NULL, spec TEXT NOT NULL)"},
    {1, "CREATE INDEX runs_by_maze ON runs (maze_id)"},
};

#define CURRENT_VERSION (migrations[COUNT_OF(migrations) - 1].version)

static void find_our_table(void *found, const sql_value *row) {
    if (strcmp(row[0].data, "mazecast") == 0) *(bool *)found = true;
}

/* 0 for an empty database. */
static int64_t read_version(session *work) {
    bool ours = false;
    statement list = {.sql = work->driver->list_tables, .read = find_our_table, .context = &ours};
    if (!session_run(work, list)) return 0;
    if (!ours) session_fail(work, PROBLEM_UNAVAILABLE, "it holds another program's tables");
    int64_t version =
        session_number(work, (statement){.sql = "SELECT schema_version FROM mazecast"});
    if (version > CURRENT_VERSION)
        session_fail(work, PROBLEM_UNAVAILABLE,
                     "a newer Mazecast wrote it (schema version %lld; this one reads up to %lld), "
                     "so upgrade the server",
                     (long long)version, (long long)CURRENT_VERSION);
    return version;
}

static void migrate(session *work) {
    session_begin(work);
    session_run(work, (statement){.sql = work->driver->lock_schema});
    int64_t version = read_version(work); /* another server may have got here first */
    if (version == 0) session_run(work, (statement){.sql = work->driver->make_schema});
    for (size_t i = 0; i < COUNT_OF(migrations); i++)
        if (migrations[i].version > version)
            session_run(work, (statement){.sql = migrations[i].sql});
    session_run(work, (statement){.sql = "UPDATE mazecast SET schema_version = $1",
                                  .parameters = {SQL_NUMBER(CURRENT_VERSION)}});
}

bool schema_prepare(pool *connections, problem *error) {
    session work;
    session_start(&work, connections);
    if (read_version(&work) < CURRENT_VERSION) migrate(&work);
    if (!session_end(&work, error)) return false;

    session_start(&work, connections);
    if (!work.failed) work.failed = !work.driver->set_up(work.connection, &work.error);
    return session_end(&work, error);
}
