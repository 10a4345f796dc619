/* Answers and finishes queue while a write is under way, and the next takes them all. `accepted`
 * is sent only when that has committed. */
#include "server/hall/parts.h"
#include "server/hall/player.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The gap leaves the store's writers to hosts, however often players send. */
enum { WRITE_GAP_US = 25000, MAX_UNWRITTEN = 10000 };

typedef struct {
    hub_job job;
    room *run;
    entry_queue queue;
    uint32_t round, width, players;
    round_kind kind;
    bool stored;
    problem error;
} write_job;

static bool read_choice(const room *run, const play *given, round_entry *made, problem *error) {
    bool wants_cell = round_kind_of(&run->known.round) == ROUND_NEXT_CELL;
    if (wants_cell != (given->at != NULL))
        return problem_set(error, PROBLEM_INVALID, "round %u asks for %s", given->round,
                           wants_cell ? "a cell: answer with at" : "a lane: answer with lane");
    if (wants_cell) return play_find_cell(run->grid, given->at, &made->choice, error);
    made->choice = given->lane;
    return given->lane < run->lane_count ||
           problem_set(error, PROBLEM_INVALID, "lane must be from 0 to %u, not %u",
                       run->lane_count - 1, given->lane);
}

static bool check_round(const room *run, const play *given, problem *error) {
    const round_record *round = &run->known.round;
    if (given->round > round->number)
        return problem_set(error, PROBLEM_NOT_FOUND, "this run has no round %u", given->round);
    if (given->round < round->number || !round->open)
        return problem_set(error, PROBLEM_CONFLICT, "round %u is closed", given->round);
    if (given->walks != (round_kind_of(round) == ROUND_WALK))
        return problem_set(error, PROBLEM_INVALID, "round %u takes %s", given->round,
                           given->walks ? "an answer, not a walk" : "a walk, not an answer");
    return run->unwritten.entries.count < MAX_UNWRITTEN ||
           problem_set(error, PROBLEM_UNAVAILABLE, "the store is behind: send it again shortly");
}

static void enqueue(seat *place, round_entry *made) {
    room *run = place->run;
    entry_queue *queue = &run->unwritten;
    made->time_ms = GREATER(monotonic_us() - run->known.round.opened_us, 0) / 1000;
    GROW(queue->senders, queue->capacity, queue->entries.count + 1);
    queue->senders[queue->entries.count] = seat_retain(place);
    entry_list_add(&queue->entries, made);
    hall_wake_at(run->owner, run->write_us);
}

static bool take_play(seat *place, const char *player, const play *given, problem *error) {
    room *run = place->run;
    round_entry made = {0};
    if (*place->player && strcmp(place->player, player) != 0)
        return problem_set(error, PROBLEM_FORBIDDEN,
                           "one connection is one player, and this one has played as another");
    if (!check_round(run, given, error)) return false;
    if (given->walks ? !walkers_take(place, player, given, error)
                     : !read_choice(run, given, &made, error))
        return false;
    memcpy(place->player, player, PLAYER_KEY_SIZE);
    memcpy(made.player, player, PLAYER_KEY_SIZE);
    place->plays = true;
    if (given->walks) {
        const walk *path = &place->walking->path;
        if (!path->finished) return true;
        made.cost = path->cost;
        made.moves = path->moves;
        made.trail = walk_trail(path, run->grid);
    }
    enqueue(place, &made);
    return true;
}

void room_take_play(seat *place, const play *given) {
    char player[PLAYER_KEY_SIZE];
    problem error;
    player_key(place->run->id, given->secret, player);
    if (take_play(place, player, given, &error)) return;
    json_t *refusal = problem_to_json(&error);
    const walker *one = walker_find(place->run, player);
    if (given->walks)
        json_object_set_new(refusal, "moves", json_integer(one ? one->path.moves : 0));
    seat_reply(place, "error", given->round, refusal);
}

static void free_queue(entry_queue *queue) {
    for (size_t i = 0; i < queue->entries.count; i++)
        seat_release(queue->senders[i]);
    entry_list_free(&queue->entries);
    free((void *)queue->senders);
    *queue = (entry_queue){0};
}

void room_refuse_unwritten(room *run) {
    uint32_t round = run->known.round.number;
    problem closed;
    problem_set(&closed, PROBLEM_CONFLICT, "round %u is closed", round);
    for (size_t i = 0; i < run->unwritten.entries.count; i++)
        seat_reply(run->unwritten.senders[i], "error", round, problem_to_json(&closed));
    free_queue(&run->unwritten);
}

static void write_entries(hub_job *job) {
    write_job *task = (write_job *)job;
    const hall *whole = task->run->owner;
    task->stored =
        store_add_entries(whole->database, task->run->id, task->round, &task->queue.entries,
                          whole->flags->max_players, &task->players, &task->error);
}

static void acknowledge(hub_job *job) {
    write_job *task = (write_job *)job;
    room *run = task->run;
    if (task->stored) {
        room_count_players(run, task->round, task->players);
        problem_set(&task->error, PROBLEM_CONFLICT,
                    "this round is full: it takes %" PRIu64 " players",
                    run->owner->flags->max_players);
    }
    for (size_t i = 0; i < task->queue.entries.count; i++) {
        const round_entry *item = &task->queue.entries.all[i];
        const seat *sender = task->queue.senders[i];
        if (task->stored && !item->refused)
            seat_reply(sender, "accepted", task->round,
                       entry_to_json(task->kind, task->width, item));
        else
            seat_reply(sender, "error", task->round, problem_to_json(&task->error));
    }
    free_queue(&task->queue);
    free(task);
    run->writing = false;
    run->write_us = monotonic_us() + WRITE_GAP_US;
    room_job_done(run);
}

void room_write_if_due(room *run, int64_t now_us) {
    if (run->writing || !run->unwritten.entries.count ||
        !hall_is_time(run->owner, run->write_us, now_us))
        return;
    const round_record *round = &run->known.round;
    write_job *task = xmalloc(1, sizeof *task);
    *task = (write_job){.job = {.kind = JOB_WRITE, .work = write_entries, .finish = acknowledge},
                        .run = run,
                        .queue = run->unwritten,
                        .round = round->number,
                        .width = round->width,
                        .kind = round_kind_of(round)};
    problem_set(&task->error, PROBLEM_UNAVAILABLE, "the server is busy: send it again shortly");
    run->unwritten = (entry_queue){0};
    run->writing = true;
    room_submit(run, &task->job);
}
