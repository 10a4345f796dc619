/* A whole hall answers at once, so a list of entries goes to the database as one JSON object, and
 * takes the same few statements whatever its length. */
#include "common/base/memory.h"
#include "server/store/hall_parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OF_ROUND " FROM entries WHERE run_id = $1 AND round = $2"

void entry_list_add(entry_list *list, const round_entry *item) {
    GROW(list->all, list->capacity, list->count + 1);
    list->all[list->count++] = *item;
}

void entry_list_free(entry_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->all[i].trail);
    free(list->all);
    *list = (entry_list){0};
}

static round_entry entry_of_row(const sql_value *row) {
    round_entry item = {.choice = (uint32_t)sql_to_number(row[1]),
                        .cost = (cost)sql_to_number(row[2]),
                        .moves = (uint32_t)sql_to_number(row[3]),
                        .time_ms = sql_to_number(row[4]),
                        .trail = row[5].size ? xstrdup(row[5].data) : NULL};
    snprintf(item.player, sizeof item.player, "%s", row[0].data);
    return item;
}

static json_t *row_of_entry(const round_entry *item) {
    return json_pack("{sI sI sI sI ss}", "choice", (json_int_t)item->choice, "cost",
                     (json_int_t)item->cost, "moves", (json_int_t)item->moves, "time_ms",
                     (json_int_t)item->time_ms, "trail", item->trail ? item->trail : "");
}

static json_int_t number_in(const json_t *stored, const char *name) {
    return json_integer_value(json_object_get(stored, name));
}

static void read_stored(void *by_player, const sql_value *row) {
    round_entry item = entry_of_row(row);
    json_object_set_new(by_player, item.player, row_of_entry(&item));
    free(item.trail);
}

/* A new object: the stored entries of these players. */
static json_t *find_stored(session *work, const char *run_id, uint32_t number,
                           const entry_list *entries) {
    json_t *players = json_object(), *stored = json_object();
    for (size_t i = 0; i < entries->count; i++)
        json_object_set_new(players, entries->all[i].player, json_null());
    buffer wanted = {0};
    buffer_add_json(&wanted, players);
    session_run(
        work, (statement){
                  .sql = "SELECT player, choice, cost, moves, time_ms, ''" OF_ROUND
                         " AND player IN (SELECT key FROM json_each($3))",
                  .parameters = {sql_text(run_id), SQL_NUMBER(number), {wanted.data, wanted.size}},
                  .read = read_stored,
                  .context = stored});
    buffer_free(&wanted);
    return stored;
}

typedef struct {
    json_t *stored, *changed; /* by player */
    uint64_t players, max_players;
    int64_t bytes;
} ledger;

static void enter(ledger *book, round_entry *item) {
    const json_t *old = json_object_get(book->stored, item->player);
    if (old && number_in(old, "choice") == item->choice) {
        item->cost = (cost)number_in(old, "cost");
        item->moves = (uint32_t)number_in(old, "moves");
        item->time_ms = number_in(old, "time_ms");
        return;
    }
    item->refused = !old && book->players >= book->max_players;
    if (item->refused) return;
    if (!old) {
        book->players++;
        book->bytes += ROW_OVERHEAD_BYTES + (int64_t)(item->trail ? strlen(item->trail) : 0);
    }
    json_t *row = row_of_entry(item);
    json_object_set(book->stored, item->player, row);
    json_object_set_new(book->changed, item->player, row);
}

static void write_changes(store *database, session *work, const char *run_id, uint32_t number,
                          const ledger *book) {
    /* SQLite needs the WHERE to tell ON CONFLICT from a join's ON. */
    const char *upsert =
        "INSERT INTO entries SELECT $1, $2, key, CAST(value->>'choice' AS BIGINT),"
        " CAST(value->>'cost' AS BIGINT), CAST(value->>'moves' AS BIGINT),"
        " CAST(value->>'time_ms' AS BIGINT), value->>'trail' FROM json_each($3) WHERE true"
        " ON CONFLICT (run_id, round, player)"
        " DO UPDATE SET choice = excluded.choice, time_ms = excluded.time_ms";
    buffer rows = {0};
    buffer_add_json(&rows, json_incref(book->changed));
    store_charge_hall(database, work, run_id, book->bytes);
    session_run(
        work,
        (statement){.sql = upsert,
                    .parameters = {sql_text(run_id), SQL_NUMBER(number), {rows.data, rows.size}}});
    session_run(
        work, (statement){
                  .sql = "UPDATE rounds SET players = $3 WHERE run_id = $1 AND round = $2",
                  .parameters = {sql_text(run_id), SQL_NUMBER(number), SQL_NUMBER(book->players)}});
    buffer_free(&rows);
}

static void read_players(void *book, const sql_value *row) {
    ((ledger *)book)->players = (uint64_t)sql_to_number(row[0]);
}

bool store_add_entries(store *database, const char *run_id, uint32_t number, entry_list *entries,
                       uint64_t max_players, uint32_t *players, problem *error) {
    ledger book = {.changed = json_object(), .max_players = max_players};
    statement find_open = {
        .sql = "SELECT players FROM rounds WHERE run_id = $1 AND round = $2 AND is_open = 1",
        .parameters = {sql_text(run_id), SQL_NUMBER(number)},
        .read = read_players,
        .context = &book};
    session work;
    store_start_write(database, &work);
    session_begin(&work);
    /* While the run's row is locked, the round cannot close and nobody else can enter it. */
    store_charge_hall(database, &work, run_id, 0);
    if (!session_run(&work, find_open))
        session_fail(&work, PROBLEM_CONFLICT, "round %u is closed", number);
    book.stored = find_stored(&work, run_id, number, entries);
    for (size_t i = 0; i < entries->count; i++)
        enter(&book, &entries->all[i]);
    if (json_object_size(book.changed)) write_changes(database, &work, run_id, number, &book);
    json_decref(book.stored);
    json_decref(book.changed);
    *players = (uint32_t)book.players;
    return store_finish_write(database, &work, error);
}

static void add_row(void *entries, const sql_value *row) {
    round_entry item = entry_of_row(row);
    entry_list_add(entries, &item);
}

bool store_list_entries(store *database, const char *run_id, uint32_t number, entry_list *entries,
                        problem *error) {
    session work;
    session_start(&work, database->pool);
    session_run(&work,
                (statement){.sql = "SELECT player, choice, cost, moves, time_ms, trail" OF_ROUND
                                   " ORDER BY cost, time_ms, player",
                            .parameters = {sql_text(run_id), SQL_NUMBER(number)},
                            .read = add_row,
                            .context = entries});
    return store_finish(database, &work, error);
}
