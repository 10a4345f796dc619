#include "common/base/memory.h"
#include "server/store/hall_parts.h"

#include <stdlib.h>

#define ROUND_COLUMNS                                                                              \
    "round, is_open, rounds.revision, opened_us, players, width, question, solution"
#define LATEST_ROUND "(SELECT max(round) FROM rounds WHERE run_id = $1)"

void round_record_free(round_record *round) {
    json_decref(round->question);
    json_decref(round->solution);
    *round = (round_record){0};
}

void hall_record_free(hall_record *hall) {
    free(hall->caption);
    round_record_free(&hall->round);
    *hall = (hall_record){0};
}

static void read_round(void *round, const sql_value *row) {
    if (!row[0].data) return;
    *(round_record *)round = (round_record){.number = (uint32_t)sql_to_number(row[0]),
                                            .open = sql_to_number(row[1]),
                                            .revision = (uint64_t)sql_to_number(row[2]),
                                            .opened_us = sql_to_number(row[3]),
                                            .players = (uint32_t)sql_to_number(row[4]),
                                            .width = (uint32_t)sql_to_number(row[5]),
                                            .question = json_loads(row[6].data, 0, NULL),
                                            .solution = json_loads(row[7].data, 0, NULL)};
}

static bool finish_reading(store *database, session *work, round_record *round, problem *error) {
    if (round->open) round->opened_us -= session_clock_offset(work);
    return store_finish(database, work, error);
}

bool store_get_round(store *database, const char *run_id, uint32_t number, round_record *round,
                     problem *error) {
    *round = (round_record){0};
    statement select = {
        .sql = "SELECT " ROUND_COLUMNS " FROM rounds WHERE run_id = $1"
               " AND round = coalesce($2, " LATEST_ROUND ")",
        .parameters = {sql_text(run_id), number ? SQL_NUMBER(number) : sql_text(NULL)},
        .read = read_round,
        .context = round};
    session work;
    session_start(&work, database->pool);
    if (!session_run(&work, select) && number)
        session_fail(&work, PROBLEM_NOT_FOUND, "this run has no round %u", number);
    return finish_reading(database, &work, round, error);
}

static void read_hall(void *context, const sql_value *row) {
    hall_record *hall = context;
    hall->revision = (uint64_t)sql_to_number(row[0]);
    hall->talk_revision = (uint64_t)sql_to_number(row[1]);
    hall->slide = (uint32_t)sql_to_number(row[2]);
    hall->caption = xstrdup(row[3].data);
    read_round(&hall->round, row + 4);
}

static void read_lane(void *lane, const sql_value *row) {
    if (*row[0].data >= 'a') *(int *)lane = *row[0].data - 'a';
}

bool store_get_hall(store *database, const char *run_id, hall_record *hall, problem *error) {
    *hall = (hall_record){.lane = -1};
    statement select = {
        .sql = "SELECT runs.revision, talks.revision, slide, caption, " ROUND_COLUMNS
               " FROM runs LEFT JOIN talks ON talks.run_id = id"
               " LEFT JOIN rounds ON rounds.run_id = id AND round = " LATEST_ROUND " WHERE id = $1",
        .parameters = {sql_text(run_id)},
        .read = read_hall,
        .context = hall};
    session work;
    session_start(&work, database->pool);
    if (!session_run(&work, select)) session_fail(&work, PROBLEM_NOT_FOUND, "the run is gone");
    statement find_lane = {
        .sql = "SELECT substr(lanes, CAST($2 AS INTEGER), 1) FROM talks WHERE run_id = $1",
        .parameters = {sql_text(run_id), SQL_NUMBER(hall->slide)},
        .read = read_lane,
        .context = &hall->lane};
    if (hall->slide) session_run(&work, find_lane);
    return finish_reading(database, &work, &hall->round, error);
}

static void forget_old_crowds(store *database, session *work) {
    if (!store_is_shared(database)) return;
    session_run(work,
                (statement){.sql = "DELETE FROM crowds WHERE seen < now() - interval '1 hour'"});
}

bool store_open_round(store *database, run_record *run, round_record *round, problem *error) {
    const char *insert = "INSERT INTO rounds VALUES ($1, coalesce(" LATEST_ROUND ", 0) + 1,"
                         " $2, 1, $3, 0, $4, $5, $6) RETURNING round";
    buffer question = {0}, solution = {0};
    buffer_add_json(&question, json_incref(round->question));
    buffer_add_json(&solution, json_incref(round->solution));
    round->open = true;
    round->revision = run->clock.revision + 1;

    session work;
    store_start_write(database, &work);
    int64_t offset_us = session_clock_offset(&work);
    session_begin(&work);
    store_charge_hall(database, &work, run->id,
                      (int64_t)(question.size + solution.size) + ROW_OVERHEAD_BYTES);
    store_change_run(database, &work, run, offset_us);
    forget_old_crowds(database, &work);
    round->opened_us = monotonic_us();
    round->number = (uint32_t)session_number(
        &work, (statement){.sql = insert,
                           .parameters = {sql_text(run->id),
                                          SQL_NUMBER(round->revision),
                                          SQL_NUMBER(round->opened_us + offset_us),
                                          SQL_NUMBER(round->width),
                                          {question.data, question.size},
                                          {solution.data, solution.size}}});
    buffer_free(&question);
    buffer_free(&solution);
    if (!store_finish_write(database, &work, error)) return false;
    run->clock.revision++;
    store_notify(database, run->id);
    return true;
}

bool store_close_round(store *database, const char *run_id, uint32_t number, problem *error) {
    statement find_open = {.sql = "SELECT is_open FROM rounds WHERE run_id = $1 AND round = $2",
                           .parameters = {sql_text(run_id), SQL_NUMBER(number)}};
    session work;
    store_start_write(database, &work);
    session_begin(&work);
    store_charge_hall(database, &work, run_id, 0);
    if (session_number(&work, find_open)) {
        uint64_t revision = store_revise_run(database, &work, run_id);
        session_run(&work, (statement){.sql = "UPDATE rounds SET is_open = 0, revision = $3"
                                              " WHERE run_id = $1 AND round = $2",
                                       .parameters = {sql_text(run_id), SQL_NUMBER(number),
                                                      SQL_NUMBER(revision)}});
    }
    if (!store_finish_write(database, &work, error)) return false;
    store_notify(database, run_id);
    return true;
}

static void add_line(void *out, const sql_value *row) {
    buffer_add(out, row[0].data, row[0].size);
    buffer_add_char(out, '\n');
}

bool store_exchange_walkers(store *database, const char *run_id, uint32_t number, const char *here,
                            buffer *elsewhere, uint32_t *players, problem *error) {
    const char *exchange =
        "WITH mine AS (INSERT INTO crowds VALUES ($1, $2, $3, now(), $4)"
        "              ON CONFLICT (run_id, server)"
        "              DO UPDATE SET round = $3, seen = now(), walkers = $4)"
        " SELECT walkers FROM crowds WHERE run_id = $1 AND server <> $2 AND round = $3"
        " AND seen > now() - interval '3 seconds' ORDER BY server";
    session work;
    session_start(&work, database->pool);
    session_run(&work, (statement){.sql = exchange,
                                   .parameters = {sql_text(run_id), SQL_NUMBER(database->server_id),
                                                  SQL_NUMBER(number), sql_text(here)},
                                   .read = add_line,
                                   .context = elsewhere});
    *players = (uint32_t)session_number(
        &work, (statement){.sql = "SELECT players FROM rounds WHERE run_id = $1 AND round = $2",
                           .parameters = {sql_text(run_id), SQL_NUMBER(number)}});
    return store_finish(database, &work, error);
}
