#include "server/store/hall_parts.h"

bool store_put_talk(store *database, const char *run_id, const buffer *document, const char *lanes,
                    uint64_t *revision, problem *error) {
    int64_t size = (int64_t)document->size + ROW_OVERHEAD_BYTES;
    session work;
    store_start_write(database, &work);
    session_begin(&work);
    store_charge_hall(database, &work, run_id, 0);
    int64_t old_size =
        session_number(&work, (statement){.sql = "SELECT size FROM talks WHERE run_id = $1",
                                          .parameters = {sql_text(run_id)}});
    store_charge_hall(database, &work, run_id, size - old_size);
    *revision = store_revise_run(database, &work, run_id);
    session_run(&work, (statement){.sql = "INSERT INTO talks VALUES ($1, $2, $3, $4, $5)"
                                          " ON CONFLICT (run_id) DO UPDATE SET revision = $2,"
                                          " size = $3, lanes = $4, document = $5",
                                   .parameters = {sql_text(run_id),
                                                  SQL_NUMBER(*revision),
                                                  SQL_NUMBER(size),
                                                  sql_text(lanes),
                                                  {document->data, document->size}}});
    if (!store_finish_write(database, &work, error)) return false;
    store_notify(database, run_id);
    return true;
}

static void read_document(void *out, const sql_value *row) {
    buffer_add(out, row[0].data, row[0].size);
}

bool store_get_talk(store *database, const char *run_id, buffer *out, problem *error) {
    statement select = {.sql = "SELECT document FROM talks WHERE run_id = $1",
                        .parameters = {sql_text(run_id)},
                        .read = read_document,
                        .context = out};
    session work;
    session_start(&work, database->pool);
    if (!session_run(&work, select)) session_fail(&work, PROBLEM_NOT_FOUND, "this run has no talk");
    return store_finish(database, &work, error);
}
