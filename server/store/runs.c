#include "common/base/memory.h"
#include "server/store/internal.h"

#include <openssl/crypto.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void run_record_free(run_record *run) {
    free(run->spec);
    run->spec = NULL;
}

static int64_t size_of(const run_record *run) {
    return (int64_t)(strlen(run->spec) + strlen(run->caption)) + ROW_OVERHEAD_BYTES;
}

static void fail_missing(session *work, const char *id) {
    session_fail(work, PROBLEM_NOT_FOUND, "no run has the id \"%.60s\"", id);
}

static void add_new_maze(store *database, session *work, const run_record *run, int64_t offset_us) {
    if (run->new_maze)
        store_add_maze(database, work, run->maze_id, run->new_maze, monotonic_us() + offset_us);
}

/* Runs `sql` with the run's columns as parameters; `last` is $11. */
static size_t write_run(session *work, const char *sql, const run_record *run, int64_t offset_us,
                        sql_value last) {
    char speed[NUMBER_TEXT_SIZE];
    snprintf(speed, sizeof speed, "%.17g", run->clock.speed);
    return session_run(
        work,
        (statement){
            .sql = sql,
            .parameters = {sql_text(run->id), SQL_NUMBER(monotonic_us() + offset_us),
                           SQL_NUMBER(size_of(run)), sql_text(*run->maze_id ? run->maze_id : NULL),
                           SQL_NUMBER(run->event_budget), SQL_NUMBER(run->clock.position),
                           sql_text(speed), SQL_NUMBER(run->clock.paused),
                           SQL_NUMBER(run->clock.anchor_us + offset_us), sql_text(run->spec), last,
                           sql_text(run->caption), SQL_NUMBER(run->slide)}});
}

bool store_create_run(store *database, run_record *run, problem *error) {
    const char *insert = "INSERT INTO runs (id, changed_us, size, maze_id, event_budget, position,"
                         " speed, paused, anchor_us, spec, token_hash, caption, slide, revision)"
                         " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, 1)"
                         " ON CONFLICT (id) DO NOTHING RETURNING 1";
    char hash[2 * TOKEN_HASH_SIZE + 1];
    for (size_t i = 0; i < TOKEN_HASH_SIZE; i++)
        snprintf(hash + 2 * i, 3, "%02x", run->token_hash[i]);

    session work;
    store_start_write(database, &work);
    int64_t offset_us = session_clock_offset(&work);
    session_begin(&work);
    add_new_maze(database, &work, run, offset_us);
    store_charge(database, &work, size_of(run));
    store_require_maze(&work, run->maze_id);
    if (!write_run(&work, insert, run, offset_us, sql_text(hash)))
        session_fail(&work, PROBLEM_CONFLICT, "a run has that id already");
    if (!store_finish_write(database, &work, error)) return false;
    run->clock.revision = 1;
    return true;
}

static void read_run(void *context, const sql_value *row) {
    run_record *run = context;
    OPENSSL_hexstr2buf_ex(run->token_hash, TOKEN_HASH_SIZE, NULL, row[0].data, '\0');
    snprintf(run->maze_id, sizeof run->maze_id, "%s", row[1].data ? row[1].data : "");
    run->event_budget = (uint64_t)sql_to_number(row[2]);
    run->clock = (playback){.position = (uint32_t)sql_to_number(row[3]),
                            .speed = strtod(row[4].data, NULL),
                            .paused = sql_to_number(row[5]),
                            .anchor_us = sql_to_number(row[6]),
                            .revision = (uint64_t)sql_to_number(row[7])};
    run->spec = xstrdup(row[8].data);
    snprintf(run->caption, sizeof run->caption, "%s", row[9].data);
    run->slide = (uint32_t)sql_to_number(row[10]);
}

bool store_get_run(store *database, const char *id, run_record *run, problem *error) {
    run_record found = {0};
    snprintf(found.id, sizeof found.id, "%s", id);
    statement select = {.sql = "SELECT token_hash, maze_id, event_budget, position, speed, paused,"
                               " anchor_us, revision, spec, caption, slide"
                               " FROM runs WHERE id = $1",
                        .parameters = {sql_text(id)},
                        .read = read_run,
                        .context = &found};
    session work;
    session_start(&work, database->pool);
    if (!store_is_id(id) || !session_run(&work, select)) fail_missing(&work, id);
    found.clock.anchor_us -= session_clock_offset(&work);
    bool ok = store_finish(database, &work, error);
    if (!ok) run_record_free(&found);
    *run = found;
    return ok;
}

typedef struct {
    int64_t size;
    char maze_id[MAZE_ID_SIZE];
    uint64_t revision;
} run_summary;

static void read_summary(void *context, const sql_value *row) {
    run_summary *old = context;
    old->size = sql_to_number(row[0]);
    snprintf(old->maze_id, sizeof old->maze_id, "%s", row[1].data ? row[1].data : "");
    old->revision = (uint64_t)sql_to_number(row[2]);
}

void store_change_run(store *database, session *work, const run_record *run, int64_t offset_us) {
    const char *update = "UPDATE runs SET changed_us = $2, size = $3, maze_id = $4,"
                         " event_budget = $5, position = $6, speed = $7, paused = $8,"
                         " anchor_us = $9, spec = $10, caption = $12, slide = $13,"
                         " revision = revision + 1"
                         " WHERE id = $1 AND revision = $11 RETURNING 1";
    run_summary old = {0};
    statement select = {.sql = "SELECT size, maze_id, revision FROM runs WHERE id = $1",
                        .parameters = {sql_text(run->id)},
                        .read = read_summary,
                        .context = &old};
    if (!session_run(work, select)) fail_missing(work, run->id);
    bool current = old.revision == run->clock.revision;
    if (current) add_new_maze(database, work, run, offset_us);
    /* A change of the clock alone takes no lock that other runs need. */
    if (current && (old.size != size_of(run) || strcmp(old.maze_id, run->maze_id) != 0)) {
        store_charge(database, work, size_of(run) - old.size);
        store_require_maze(work, run->maze_id);
    }
    if (!current || !write_run(work, update, run, offset_us, SQL_NUMBER(old.revision)))
        session_fail(work, PROBLEM_CONFLICT, "another command changed the run first");
    session_run(work,
                (statement){.sql = database->driver->announce, .parameters = {sql_text(run->id)}});
    if (run->is_swapped)
        session_run(
            work,
            (statement){.sql = "UPDATE rounds SET is_open = 0 WHERE run_id = $1 AND is_open = 1",
                        .parameters = {sql_text(run->id)}});
}

bool store_update_run(store *database, run_record *run, problem *error) {
    session work;
    store_start_write(database, &work);
    int64_t offset_us = session_clock_offset(&work);
    session_begin(&work);
    store_change_run(database, &work, run, offset_us);
    if (!store_finish_write(database, &work, error)) return false;
    run->clock.revision++;
    store_notify(database, run->id);
    return true;
}

bool store_delete_run(store *database, const char *id, problem *error) {
    statement delete = {.sql = "DELETE FROM runs WHERE id = $1 RETURNING size + hall_size",
                        .parameters = {sql_text(id)}};
    session work;
    store_start_write(database, &work);
    session_begin(&work);
    store_charge(database, &work, 0);
    int64_t size = session_number(&work, delete);
    if (!size) fail_missing(&work, id);
    store_charge(database, &work, -size);
    session_run(&work,
                (statement){.sql = database->driver->announce, .parameters = {sql_text(id)}});
    if (!store_finish_write(database, &work, error)) return false;
    store_notify(database, id);
    return true;
}
