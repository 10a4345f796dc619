#include "server/store/hall_parts.h"

static void fail_missing(session *work, const char *run_id) {
    session_fail(work, PROBLEM_NOT_FOUND, "no run has the id \"%.60s\"", run_id);
}

void store_charge_hall(store *database, session *work, const char *run_id, int64_t bytes) {
    store_charge(database, work, bytes);
    statement update = {.sql =
                            "UPDATE runs SET hall_size = hall_size + $2 WHERE id = $1 RETURNING 1",
                        .parameters = {sql_text(run_id), SQL_NUMBER(bytes)}};
    if (!session_run(work, update)) fail_missing(work, run_id);
}

uint64_t store_revise_run(store *database, session *work, const char *run_id) {
    int64_t now_us = monotonic_us() + session_clock_offset(work);
    int64_t revision = session_number(
        work, (statement){.sql = "UPDATE runs SET revision = revision + 1, changed_us = $2"
                                 " WHERE id = $1 RETURNING revision",
                          .parameters = {sql_text(run_id), SQL_NUMBER(now_us)}});
    if (!revision) fail_missing(work, run_id);
    session_run(work,
                (statement){.sql = database->driver->announce, .parameters = {sql_text(run_id)}});
    return (uint64_t)revision;
}
