/* The hall's life, its viewers' coming and going, and its turn. */
#include "server/hall/parts.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare_ids(const void *a, const void *b) {
    return strcmp(a, b);
}

static room *room_for(hall *whole, const char *id) {
    room **found = tfind(id, &whole->rooms_by_id, compare_ids);
    if (found) return *found;
    room *run = xcalloc(1, sizeof *run);
    snprintf(run->id, sizeof run->id, "%s", id);
    run->owner = whole;
    STAILQ_INIT(&run->early);
    if (!tsearch(run, &whole->rooms_by_id, compare_ids)) out_of_memory();
    LIST_INSERT_HEAD(&whole->rooms, run, in_hall);
    return run;
}

/* Once it has no seats, so that nobody hears the refusals. */
static void room_free(room *run) {
    room_refuse_early(run, &(problem){.kind = PROBLEM_UNAVAILABLE});
    room_refuse_unwritten(run);
    walkers_clear(run);
    tdelete(run, &run->owner->rooms_by_id, compare_ids);
    LIST_REMOVE(run, in_hall);
    trace_release(run->steps);
    maze_release(run->grid);
    hall_record_free(&run->known);
    message_release(run->caption);
    message_release(run->results);
    buffer_free(&run->elsewhere);
    free(run);
}

static void *enter(void *whole, viewer *who, const char *run_id) {
    seat *place = xmalloc(1, sizeof *place);
    *place = (seat){.run = room_for(whole, run_id), .who = who, .references = 1};
    LIST_INSERT_HEAD(&place->run->seats, place, in_room);
    return place;
}

static void show(void *context, trace *steps, uint64_t revision) {
    seat *place = context;
    room *run = place->run;
    if (run->steps != steps || run->revision != revision) {
        trace_release(run->steps);
        run->steps = trace_retain(steps);
        run->revision = revision;
        run->load_us = 0;
        hall_wake_at(run->owner, 0);
    }
    /* Otherwise the load that is coming will greet it. */
    if (place->greeted || run->known.revision != revision) return;
    place->greeted = true;
    hub_post(place->who, NOTE_CAPTION, run->caption);
    seat_tell_round(place);
}

static bool receive(void *context, json_t *content, problem *error) {
    seat *place = context;
    play given;
    if (!play_read(content, &given, error)) return false;
    /* The host's server may have told them of a round before this one has read it. */
    if (given.round <= place->run->known.round.number && !place->early_count)
        room_take_play(place, &given);
    else if (!room_keep_early(place, content, error))
        seat_reply(place, "error", given.round, problem_to_json(error));
    return true;
}

static void leave(void *context) {
    seat *place = context;
    walker_unseat(place);
    LIST_REMOVE(place, in_room);
    if (LIST_EMPTY(&place->run->seats)) hall_wake_at(place->run->owner, 0);
    place->who = NULL;
    seat_release(place);
}

hall *hall_new(job_runner *runner) {
    hall *whole = xmalloc(1, sizeof *whole);
    *whole = (hall){.runner = runner,
                    .flags = runner->shared->flags,
                    .database = runner->shared->database,
                    .due_us = HALL_NEVER};
    return whole;
}

void hall_free(hall *whole) {
    for (room *run = LIST_FIRST(&whole->rooms), *next; run; run = next) {
        next = LIST_NEXT(run, in_hall);
        room_free(run);
    }
    free(whole);
}

hub_guest hall_guest(hall *whole) {
    return (hub_guest){
        .context = whole, .enter = enter, .show = show, .receive = receive, .leave = leave};
}

static void room_turn(room *run, int64_t now_us) {
    room_write_if_due(run, now_us);
    if (LIST_EMPTY(&run->seats)) {
        if (!run->jobs && !run->unwritten.entries.count) room_free(run);
        return;
    }
    room_load_if_due(run, now_us);
    room_exchange_if_due(run, now_us);
    room_tell_crowd_if_due(run, now_us);
}

int64_t hall_turn(hall *whole, int64_t now_us) {
    if (now_us < whole->due_us) return whole->due_us;
    whole->due_us = HALL_NEVER;
    for (room *run = LIST_FIRST(&whole->rooms), *next; run; run = next) {
        next = LIST_NEXT(run, in_hall);
        room_turn(run, now_us);
    }
    return whole->due_us;
}
