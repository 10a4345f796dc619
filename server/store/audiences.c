#include "server/store/internal.h"

static void read_audience(void *by_id, const sql_value *row) {
    json_object_set_new(
        by_id, row[2].data,
        json_pack("[II]", (json_int_t)sql_to_number(row[0]), (json_int_t)sql_to_number(row[1])));
}

bool store_exchange_audiences(store *database, run_audience *runs, size_t count, problem *error) {
    json_t *viewers = json_object(), *by_id = json_object();
    for (size_t i = 0; i < count; i++)
        json_object_set_new(viewers, runs[i].run_id, json_integer(runs[i].here));
    buffer here = {0};
    buffer_add_json(&here, viewers);

    session work;
    session_start(&work, database->pool);
    session_run(&work,
                (statement){.sql = database->driver->exchange_audiences,
                            .parameters = {{here.data, here.size}, SQL_NUMBER(database->server_id)},
                            .read = read_audience,
                            .context = by_id});
    bool ok = store_finish(database, &work, error);
    for (size_t i = 0; ok && i < count; i++) {
        const json_t *found = json_object_get(by_id, runs[i].run_id);
        runs[i].revision = (uint64_t)json_integer_value(json_array_get(found, 0));
        runs[i].elsewhere = (uint32_t)json_integer_value(json_array_get(found, 1));
    }
    json_decref(by_id);
    buffer_free(&here);
    return ok;
}
