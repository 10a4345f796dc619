#include "server/hub/commands.h"

#include "server/hub/inbound.h"
#include "server/hub/pace.h"
#include "server/hub/snapshots.h"
#include "server/hub/viewer.h"

#include <inttypes.h>
#include <stdlib.h>

struct lookup {
    hub_job job;
    viewer *asker; /* NULL once the answer is no longer wanted */
    trace *steps;
    cell at;
    bool done;
    uint32_t positions[MAX_LANES];
};

static void refuse(viewer *who, const problem *error) {
    hub_reply(who, "error", problem_to_json(error));
}

static void search_lanes(hub_job *job) {
    lookup *wanted = (lookup *)job;
    for (uint32_t lane = 0; lane < wanted->steps->lane_count; lane++)
        wanted->positions[lane] = trace_find_expansion(wanted->steps, lane, wanted->at);
    wanted->done = true;
}

static void answer(const lookup *wanted) {
    if (!wanted->done) {
        problem error;
        problem_set(&error, PROBLEM_UNAVAILABLE, "the server is busy: send find again shortly");
        refuse(wanted->asker, &error);
        return;
    }
    json_t *positions = json_array();
    for (uint32_t lane = 0; lane < wanted->steps->lane_count; lane++) {
        uint32_t position = wanted->positions[lane];
        json_array_append_new(positions, position ? json_integer(position) : json_null());
    }
    json_t *at = cell_to_json(wanted->steps->maze, wanted->at);
    hub_reply(wanted->asker, "found", json_pack("{so so}", "at", at, "positions", positions));
}

static void start_find(viewer *who);

static void finish_search(hub_job *job) {
    lookup *wanted = (lookup *)job;
    if (wanted->asker) {
        answer(wanted);
        wanted->asker->lookup = NULL;
        start_find(wanted->asker);
    }
    trace_release(wanted->steps);
    free(wanted);
}

/* One at a time for each viewer, so that none can fill the workers' queue. */
static void start_find(viewer *who) {
    if (!who->has_find || who->lookup || !who->steps) return;
    who->has_find = false;
    const maze *grid = who->steps->maze;
    if (who->find_x >= grid->width || who->find_y >= grid->height) {
        problem error;
        problem_set(&error, PROBLEM_INVALID, "at must lie from [0, 0] to [%u, %u], not [%u, %u]",
                    grid->width - 1, grid->height - 1, who->find_x, who->find_y);
        refuse(who, &error);
        return;
    }
    who->lookup = xmalloc(1, sizeof *who->lookup);
    *who->lookup = (lookup){
        .job = {.kind = job_kind_for(who->steps), .work = search_lanes, .finish = finish_search},
        .asker = who,
        .steps = trace_retain(who->steps),
        .at = maze_cell(grid, who->find_x, who->find_y)};
    hub_submit(who->owner, &who->lookup->job);
}

void viewer_cancel_find(viewer *who) {
    if (who->lookup) who->lookup->asker = NULL;
    who->lookup = NULL;
    who->has_find = false;
}

static void keep_for_later(viewer *who, const playback_change *change) {
    playback_change *kept = &who->early_change;
    if (change->has_position) kept->position = change->position;
    if (change->has_speed) kept->speed = change->speed;
    if (change->has_paused) kept->paused = change->paused;
    kept->has_position |= change->has_position;
    kept->has_speed |= change->has_speed;
    kept->has_paused |= change->has_paused;
    who->has_early_change = true;
}

/* Only the clock changes, so any number of seeks between two writes cost one snapshot. */
static void set_own_clock(viewer *who, const playback_change *change) {
    if (!who->steps) {
        keep_for_later(who, change);
        return;
    }
    playback clock = *viewer_clock(who);
    playback_apply(&clock, change, who->steps->step_count, viewer_time(who));
    clock.anchor_us = who->owner->now_us;
    clock.revision++;
    who->own_clock = clock;
    who->has_own_clock = who->owes_playback = true;
}

static void follow(viewer *who) {
    who->early_change = (playback_change){0};
    who->has_early_change = who->has_own_clock = false;
    who->owes_playback = true;
}

void viewer_start_commands(viewer *who) {
    if (who->has_early_change) set_own_clock(who, &who->early_change);
    start_find(who);
}

static bool move_clock(viewer *who, const inbound *command, problem *error) {
    if (who->all) return problem_set(error, PROBLEM_INVALID, "a stream with mode=all has no clock");
    if (command->type == INBOUND_PLAYBACK)
        set_own_clock(who, &command->change);
    else if (command->type == INBOUND_RESYNC)
        who->has_state = false;
    else if (who->run)
        follow(who);
    else
        return problem_set(error, PROBLEM_INVALID, "this stream has no run to follow");
    viewer_touch(who);
    return true;
}

static bool pass_to_guest(viewer *who, json_t *sent, problem *error) {
    bool taken = who->seat ? who->owner->hooks.guest.receive(who->seat, sent, error)
                           : problem_set(error, PROBLEM_INVALID, "only a live run has rounds");
    json_decref(sent);
    return taken;
}

static bool obey(viewer *who, const inbound *command, problem *error) {
    switch (command->type) {
    case INBOUND_FIND:
        who->has_find = true;
        who->find_x = command->x;
        who->find_y = command->y;
        start_find(who);
        return true;
    case INBOUND_PING:
        hub_reply(who, "pong", json_object());
        return true;
    case INBOUND_ANSWER:
    case INBOUND_WALK:
        return pass_to_guest(who, command->for_guest, error);
    default:
        return move_clock(who, command, error);
    }
}

/* A second's worth may come at once. */
static bool within_rate(viewer *who) {
    int64_t now_us = who->owner->now_us;
    uint64_t per_second = who->owner->flags->max_messages_per_second;
    double earned = (double)(now_us - who->allowance_us) * (double)per_second / SECOND;
    who->spent = GREATER(who->spent - earned, 0) + 1;
    who->allowance_us = now_us;
    return who->spent <= (double)per_second;
}

static void take_message(viewer *who) {
    problem error;
    inbound command;
    if (!within_rate(who)) {
        problem_set(&error, PROBLEM_TOO_OFTEN, "send at most %" PRIu64 " messages a second",
                    who->owner->flags->max_messages_per_second);
        viewer_close(who, CLOSE_REFUSED, &error);
    } else if (!inbound_parse(who->received.data, who->received.size, &command, &error) ||
               !obey(who, &command, &error)) {
        refuse(who, &error);
    }
}

/* libwebsockets checks text as it comes, but lets it end inside a character. */
static bool is_utf8(const buffer *text) {
    json_t *string = json_stringn(text->size ? text->data : "", text->size);
    bool valid = string != NULL;
    json_decref(string);
    return valid;
}

void hub_receive(viewer *who, const void *bytes, size_t size, bool last) {
    if (who->close_code) return;
    uint64_t max_bytes = who->owner->flags->max_message_bytes;
    if (who->received.size + size > max_bytes) {
        problem error;
        problem_set(&error, PROBLEM_TOO_LARGE, "a message may have at most %" PRIu64 " bytes",
                    max_bytes);
        viewer_close(who, CLOSE_TOO_BIG, &error);
    } else {
        buffer_add(&who->received, bytes, size);
        if (!last) return;
        hub_heard(who);
        if (is_utf8(&who->received))
            take_message(who);
        else
            viewer_close(who, CLOSE_NOT_TEXT, NULL);
    }
    buffer_free(&who->received);
}
