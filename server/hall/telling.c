/* What viewers are told of an open round. Those who play need only the counts, now and then. Those
 * who do not are screens, such as the projector, and get the whole crowd at every tick. */
#include "server/hall/crowd.h"
#include "server/hall/parts.h"

#include <stdlib.h>
#include <string.h>

enum {
    TICK_US = 100000,
    PLAYER_GAP_US = 1000000,
    SCREENS_PER_TICK = 100, /* more share the same number of messages a second */
    WALK_EXCHANGE_US = 50000,
    ANSWER_EXCHANGE_US = 250000,
};

void seat_tell_round(seat *place) {
    room *run = place->run;
    const round_record *round = &run->known.round;
    if (!round->open) {
        hub_post(place->who, NOTE_CROWD, NULL);
        hub_post(place->who, NOTE_ROUND, run->results);
        return;
    }
    json_t *told = round_to_json(round);
    json_object_set_new(told, "elapsed_ms",
                        json_integer(GREATER(monotonic_us() - round->opened_us, 0) / 1000));
    message *note = message_of_json("round", told);
    hub_post(place->who, NOTE_ROUND, note);
    message_release(note);
    place->told_crowd = 0;
    hall_wake_at(run->owner, run->tell_us);
}

/* A player who is connected elsewhere now is in that server's crowd. */
static crowd crowd_here(const room *run) {
    crowd people = {0};
    const walker *one;
    SLIST_FOREACH(one, &run->walkers, in_room) {
        if (one->seats && !one->path.finished) crowd_add(&people, walk_head(&one->path, run->grid));
    }
    return people;
}

typedef struct {
    message *counts, *whole;
} crowd_notes;

static message *encode_crowd(const room *run, crowd *people, bool with_cells) {
    const round_record *round = &run->known.round;
    buffer text = {0};
    buffer_printf(&text, "{\"type\":\"crowd\",\"round\":%u,\"players\":%u", round->number,
                  round->players);
    if (round_kind_of(round) == ROUND_WALK) {
        buffer_printf(&text, ",\"walking\":%u", people->walking);
        if (with_cells) {
            buffer_add_text(&text, ",\"cells\":");
            crowd_write_json(people, run->grid, &text);
        }
    }
    buffer_add_char(&text, '}');
    message *note = message_take(&text);
    buffer_free(&text);
    return note;
}

static crowd_notes encode_notes(room *run) {
    crowd people = crowd_here(run);
    crowd_add_written(&people, run->grid, buffer_text(&run->elsewhere));
    crowd_notes notes = {encode_crowd(run, &people, false), encode_crowd(run, &people, true)};
    crowd_free(&people);
    return notes;
}

void room_tell_crowd_if_due(room *run, int64_t now_us) {
    if (!run->known.round.open || !hall_is_time(run->owner, run->tell_us, now_us)) return;
    seat *place;
    int64_t screens = 0;
    LIST_FOREACH(place, &run->seats, in_room) screens += !place->plays;
    int64_t screen_gap_us = TICK_US * (screens / SCREENS_PER_TICK);

    crowd_notes notes = {0};
    LIST_FOREACH(place, &run->seats, in_room) {
        if (!place->greeted || place->told_crowd == run->crowd_version) continue;
        if (!hall_is_time(run->owner, place->crowd_due_us, now_us)) continue;
        if (!notes.counts) notes = encode_notes(run);
        hub_post(place->who, NOTE_CROWD, place->plays ? notes.counts : notes.whole);
        place->told_crowd = run->crowd_version;
        place->crowd_due_us = now_us + (place->plays ? PLAYER_GAP_US : screen_gap_us);
    }
    if (notes.counts) run->tell_us = now_us + TICK_US;
    message_release(notes.counts);
    message_release(notes.whole);
}

typedef struct {
    hub_job job;
    room *run;
    uint32_t round, players;
    buffer here, elsewhere;
    bool exchanged;
} exchange_job;

static void exchange_crowds(hub_job *job) {
    exchange_job *task = (exchange_job *)job;
    problem error; /* the store has logged it, and the next exchange is a moment away */
    task->exchanged =
        store_exchange_walkers(task->run->owner->database, task->run->id, task->round,
                               buffer_text(&task->here), &task->elsewhere, &task->players, &error);
}

static void take_crowds(hub_job *job) {
    exchange_job *task = (exchange_job *)job;
    room *run = task->run;
    if (task->exchanged && task->round == run->known.round.number && run->known.round.open) {
        room_count_players(run, task->round, task->players);
        if (strcmp(buffer_text(&run->elsewhere), buffer_text(&task->elsewhere)) != 0) {
            run->elsewhere.size = 0;
            buffer_add(&run->elsewhere, task->elsewhere.data, task->elsewhere.size);
            room_change_crowd(run);
        }
    }
    buffer_free(&task->here);
    buffer_free(&task->elsewhere);
    free(task);
    run->exchanging = false;
    room_job_done(run);
}

void room_exchange_if_due(room *run, int64_t now_us) {
    const round_record *round = &run->known.round;
    if (!round->open || run->exchanging || !store_is_shared(run->owner->database) ||
        !hall_is_time(run->owner, run->exchange_us, now_us))
        return;
    exchange_job *task = xmalloc(1, sizeof *task);
    *task =
        (exchange_job){.job = {.kind = JOB_READ, .work = exchange_crowds, .finish = take_crowds},
                       .run = run,
                       .round = round->number};
    crowd people = crowd_here(run);
    crowd_write(&people, &task->here);
    crowd_free(&people);
    run->exchange_us =
        now_us + (round_kind_of(round) == ROUND_WALK ? WALK_EXCHANGE_US : ANSWER_EXCHANGE_US);
    run->exchanging = true;
    room_submit(run, &task->job);
}
