/* Whenever the hub shows a run at a new revision, its caption and latest round are read again. What
 * was read is used only at the hub's revision, so a round always meets the maze that it was opened
 * on, and its viewers have had that maze's `hello` before they hear of it. */
#include "server/hall/parts.h"

#include <stdlib.h>
#include <string.h>

enum { RETRY_US = 1000000, EARLY_GAP_US = 50000, MAX_EARLY_MESSAGES = 8 };

typedef struct {
    hub_job job;
    room *run;
    hall_record record;
    message *results;
    uint64_t results_revision; /* in: the room has the results as of this one */
    bool was_read;
    problem error;
} load_job;

bool room_keep_early(seat *place, json_t *content, problem *error) {
    room *run = place->run;
    if (place->early_count == MAX_EARLY_MESSAGES)
        return problem_set(
            error, PROBLEM_UNAVAILABLE,
            "this server has not heard of that round yet: wait for its round message");
    early_message *kept = xmalloc(1, sizeof *kept);
    *kept = (early_message){
        .sender = seat_retain(place), .content = json_incref(content), .after_load = run->loads};
    STAILQ_INSERT_TAIL(&run->early, kept, in_room);
    place->early_count++;
    /* Not at once, or asking about rounds that do not exist would keep a reader busy. */
    run->load_us = LESSER(run->load_us, monotonic_us() + EARLY_GAP_US);
    hall_wake_at(run->owner, run->load_us);
    return true;
}

/* Takes those whose round is known, or would be by now. With a `refusal`, refuses them all. */
static void take_early(room *run, const problem *refusal) {
    for (early_message *kept; (kept = STAILQ_FIRST(&run->early));) {
        play given;
        problem unused;
        play_read(kept->content, &given, &unused);
        if (!refusal && given.round > run->known.round.number && kept->after_load == run->loads)
            return;
        STAILQ_REMOVE_HEAD(&run->early, in_room);
        kept->sender->early_count--;
        if (refusal)
            seat_reply(kept->sender, "error", given.round, problem_to_json(refusal));
        else if (kept->sender->who)
            room_take_play(kept->sender, &given);
        seat_release(kept->sender);
        json_decref(kept->content);
        free(kept);
    }
}

void room_refuse_early(room *run, const problem *reason) {
    take_early(run, reason);
}

/* Results are on show from a round's closing until the host's next command. */
static bool shows_results(const hall_record *record) {
    return record->round.number && !record->round.open &&
           record->round.revision == record->revision;
}

static void read_hall(hub_job *job) {
    load_job *task = (load_job *)job;
    store *database = task->run->owner->database;
    const round_record *round = &task->record.round;
    task->was_read = store_get_hall(database, task->run->id, &task->record, &task->error);
    if (!task->was_read || !shows_results(&task->record) ||
        round->revision == task->results_revision)
        return;
    entry_list entries = {0};
    task->was_read =
        store_list_entries(database, task->run->id, round->number, &entries, &task->error);
    if (task->was_read) task->results = message_of_json("round", results_to_json(round, &entries));
    entry_list_free(&entries);
}

static bool has_same_caption(const hall_record *old, const hall_record *fresh) {
    return strcmp(old->caption ? old->caption : "", fresh->caption) == 0 &&
           old->slide == fresh->slide && old->talk_revision == fresh->talk_revision;
}

static void take_caption(room *run, const hall_record *fresh) {
    json_t *told = json_pack("{ss}", "text", fresh->caption);
    if (fresh->slide) json_object_set_new(told, "slide", json_integer(fresh->slide));
    if (fresh->lane >= 0) json_object_set_new(told, "lane", json_integer(fresh->lane));
    if (fresh->talk_revision)
        json_object_set_new(told, "talk", json_integer((json_int_t)fresh->talk_revision));
    message_release(run->caption);
    run->caption = message_of_json("caption", told);
}

static void take_round(room *run, load_job *task) {
    const round_record *round = &task->record.round;
    room_refuse_unwritten(run);
    walkers_clear(run);
    buffer_free(&run->elsewhere);
    maze_release(run->grid);
    run->grid = round->open ? maze_retain(run->steps->maze) : NULL;
    run->lane_count = run->steps->lane_count;
    message_release(run->results);
    run->results = task->results ? message_retain(task->results)
                   : round->open ? NULL
                                 : message_of_json("round", round_to_json(round));
    seat *place;
    LIST_FOREACH(place, &run->seats, in_room) {
        place->plays = false;
        place->crowd_due_us = 0;
    }
    room_change_crowd(run);
}

static void accept_load(room *run, load_job *task) {
    hall_record *fresh = &task->record, old = run->known;
    bool new_caption = !has_same_caption(&old, fresh);
    bool new_round = fresh->round.number != old.round.number ||
                     fresh->round.open != old.round.open ||
                     shows_results(fresh) != shows_results(&old);
    if (new_caption) take_caption(run, fresh);
    if (new_round) take_round(run, task);
    uint32_t players = fresh->round.players;
    if (!new_round) fresh->round.players = old.round.players;
    run->known = *fresh;
    *fresh = old;
    room_count_players(run, run->known.round.number, players);

    seat *place;
    LIST_FOREACH(place, &run->seats, in_room) {
        if (new_caption || !place->greeted) hub_post(place->who, NOTE_CAPTION, run->caption);
        if (new_round || !place->greeted) seat_tell_round(place);
        place->greeted = true;
    }
    take_early(run, NULL);
}

static void finish_load(hub_job *job) {
    load_job *task = (load_job *)job;
    room *run = task->run;
    if (task->was_read && task->record.revision == run->revision) {
        accept_load(run, task);
    } else {
        /* At another revision, the hub is about to show it again; this is in case it does not. */
        run->load_us = LESSER(run->load_us, monotonic_us() + RETRY_US);
        if (!task->was_read) room_refuse_early(run, &task->error);
    }
    hall_record_free(&task->record);
    message_release(task->results);
    free(task);
    run->loading = false;
    room_job_done(run);
}

void room_load_if_due(room *run, int64_t now_us) {
    if (run->loading || !run->steps || !hall_is_time(run->owner, run->load_us, now_us)) return;
    load_job *task = xmalloc(1, sizeof *task);
    *task = (load_job){.job = {.kind = JOB_READ, .work = read_hall, .finish = finish_load},
                       .run = run,
                       .results_revision = shows_results(&run->known) ? run->known.revision : 0};
    problem_set(&task->error, PROBLEM_UNAVAILABLE, "the server is busy: send it again shortly");
    run->loading = true;
    run->loads++;
    run->load_us = HALL_NEVER;
    room_submit(run, &task->job);
}
