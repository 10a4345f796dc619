#include "server/store/schema.h"

#include "common/base/memory.h"

#include <string.h>

/* Append only: databases in use have run the rows of every released version. Times are
 * microseconds since 1970 on the database's clock, and `size` is what a row adds to stored_bytes.
 */
static const struct {
    int64_t version;
    const char *sql;
    bool if_shared; /* only where several servers can use the database */
} migrations[] = {
    {1,
     .sql = "CREATE TABLE mazecast (schema_version BIGINT NOT NULL, stored_bytes BIGINT NOT NULL)"},
    {1, .sql = "INSERT INTO mazecast VALUES (0, 0)"},
    {1, .sql = "CREATE TABLE mazes (id TEXT PRIMARY KEY, changed_us BIGINT NOT NULL,"
               " size BIGINT NOT NULL, document TEXT NOT NULL)"},
    /* The speed is text because SQLite rounds a real number when it gives it as text. */
    {1, .sql = "CREATE TABLE runs (id TEXT PRIMARY KEY, revision BIGINT NOT NULL,"
               " changed_us BIGINT NOT NULL, size BIGINT NOT NULL, token_hash TEXT NOT NULL,"
               " maze_id TEXT REFERENCES mazes (id), event_budget BIGINT NOT NULL,"
               " position BIGINT NOT NULL, speed TEXT NOT NULL, paused INTEGER NOT NULL,"
               " anchor_us BIGINT NOT NULL, spec TEXT NOT NULL)"},
    {1, .sql = "CREATE INDEX runs_by_maze ON runs (maze_id)"},

    /* These have defaults, so a server of version 1 that is still running can go on writing. */
    {2, .sql = "ALTER TABLE runs ADD COLUMN caption TEXT NOT NULL DEFAULT ''"},
    {2, .sql = "ALTER TABLE runs ADD COLUMN slide BIGINT NOT NULL DEFAULT 0"},
    /* The size of its talk, rounds and entries, which are deleted with it. */
    {2, .sql = "ALTER TABLE runs ADD COLUMN hall_size BIGINT NOT NULL DEFAULT 0"},
    /* In these two, `revision` is the run's when the host last changed the row. */
    {2, .sql = "CREATE TABLE talks (run_id TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,"
               " revision BIGINT NOT NULL, size BIGINT NOT NULL, lanes TEXT NOT NULL,"
               " document TEXT NOT NULL)"},
    {2, .sql = "CREATE TABLE rounds (run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,"
               " round BIGINT NOT NULL, revision BIGINT NOT NULL, is_open INTEGER NOT NULL,"
               " opened_us BIGINT NOT NULL, players BIGINT NOT NULL, width BIGINT NOT NULL,"
               " question TEXT NOT NULL, solution TEXT NOT NULL, PRIMARY KEY (run_id, round))"},
    {2, .sql = "CREATE TABLE entries (run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,"
               " round BIGINT NOT NULL, player TEXT NOT NULL, choice BIGINT NOT NULL,"
               " cost BIGINT NOT NULL, moves BIGINT NOT NULL, time_ms BIGINT NOT NULL,"
               " trail TEXT NOT NULL, PRIMARY KEY (run_id, round, player))"},
    /* Rewritten many times a second and worthless after a crash, so it skips the log. */
    {2,
     .sql = "CREATE UNLOGGED TABLE crowds (run_id TEXT NOT NULL, server TEXT NOT NULL,"
            " round BIGINT NOT NULL, seen TIMESTAMPTZ NOT NULL, walkers TEXT NOT NULL,"
            " PRIMARY KEY (run_id, server))",
     .if_shared = true},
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
    bool shared = work->driver == &postgres_driver;
    for (size_t i = 0; i < COUNT_OF(migrations); i++)
        if (migrations[i].version > version && (shared || !migrations[i].if_shared))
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
