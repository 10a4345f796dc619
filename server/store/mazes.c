#include "server/store/internal.h"

void store_add_maze(store *database, session *work, const char *id, const buffer *document,
                    int64_t now_us) {
    int64_t size = (int64_t)document->size + ROW_OVERHEAD_BYTES;
    store_charge(database, work, 0);
    /* Storing it again starts its retention again. */
    statement touch = {.sql = "UPDATE mazes SET changed_us = $2 WHERE id = $1 RETURNING 1",
                       .parameters = {sql_text(id), SQL_NUMBER(now_us)}};
    if (session_run(work, touch)) return;
    store_charge(database, work, size);
    session_run(work, (statement){.sql = "INSERT INTO mazes (id, changed_us, size, document)"
                                         " VALUES ($1, $2, $3, $4)",
                                  .parameters = {sql_text(id),
                                                 SQL_NUMBER(now_us),
                                                 SQL_NUMBER(size),
                                                 {document->data, document->size}}});
}

bool store_put_maze(store *database, const char *id, const buffer *document, problem *error) {
    session work;
    store_start_write(database, &work);
    int64_t now_us = monotonic_us() + session_clock_offset(&work);
    session_begin(&work);
    store_add_maze(database, &work, id, document, now_us);
    return store_finish_write(database, &work, error);
}

static void fail_missing(session *work, const char *id) {
    session_fail(work, PROBLEM_NOT_FOUND, "no stored maze has the id \"%.60s\"", id);
}

void store_require_maze(session *work, const char *id) {
    statement select = {.sql = "SELECT 1 FROM mazes WHERE id = $1", .parameters = {sql_text(id)}};
    if (*id && !session_run(work, select)) fail_missing(work, id);
}

bool store_get_maze(store *database, const char *id, buffer *out, problem *error) {
    size_t size_before = out->size;
    session work;
    session_start(&work, database->pool);
    if (!work.failed && store_is_id(id))
        work.failed = !work.driver->read_document(work.connection, id, out, &work.error);
    if (out->size == size_before) fail_missing(&work, id);
    if (work.failed) out->size = size_before;
    return store_finish(database, &work, error);
}

bool store_measure_maze(store *database, const char *id, uint64_t *bytes, problem *error) {
    statement select = {.sql = "SELECT size FROM mazes WHERE id = $1",
                        .parameters = {sql_text(id)}};
    session work;
    session_start(&work, database->pool);
    *bytes = store_is_id(id) ? (uint64_t)session_number(&work, select) : 0;
    if (!*bytes) fail_missing(&work, id);
    return store_finish(database, &work, error);
}
