/* A viewer's life: joining, being shown a trace, being closed, leaving. */
#include "server/hub/internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_REPLY_BYTES = 32 << 10 };

viewer *hub_join(hub *center, const viewer_request *request, void *connection) {
    viewer *who = xmalloc(1, sizeof *who);
    *who = (viewer){.owner = center,
                    .connection = connection,
                    .due_us = NEVER,
                    .heard_us = center->now_us,
                    .served_us = center->now_us,
                    .owes_count = request->run_id && !request->all,
                    .all = request->all,
                    .has_from = request->has_from,
                    .position = request->has_from ? request->from : 0};
    if (request->trace_id)
        snprintf(who->claimed_trace, sizeof who->claimed_trace, "%s", request->trace_id);
    LIST_INSERT_HEAD(&center->viewers, who, in_hub);

    if (request->run_id) {
        channel_join(who, request->run_id);
    } else {
        trace *steps = request->own_trace;
        who->has_own_clock = true;
        who->own_clock = (playback){.speed = steps->default_speed, .anchor_us = center->now_us};
        playback_apply(&who->own_clock, &request->own_clock, steps->step_count, center->now_us);
        viewer_show(who, steps);
    }
    snapshots_start(center);
    return who;
}

void hub_leave(viewer *who) {
    hub *center = who->owner;
    snapshot_drop(who);
    viewer_cancel_find(who);
    if (who->run) channel_leave(who);
    LIST_REMOVE(who, in_hub);
    trace_release(who->steps);
    message_release(who->sending);
    buffer_free(&who->replies);
    buffer_free(&who->received);
    free(who);
    snapshots_start(center);
}

void hub_heard(viewer *who) {
    who->heard_us = who->owner->now_us;
    who->pinged = false;
}

static void start_all(viewer *who) {
    const trace *steps = who->steps;
    if (*who->claimed_trace && strcmp(who->claimed_trace, steps->id) != 0) who->position = 0;
    who->has_state = who->position > 0 || !steps->first_maze;
    if (who->position <= steps->step_count) return;
    problem error;
    problem_set(&error, PROBLEM_INVALID, "from must be a whole number from 0 to %u, not %u",
                steps->step_count, who->position);
    viewer_close(who, CLOSE_REFUSED, &error);
}

static bool can_resume(const viewer *who) {
    const trace *steps = who->steps;
    /* At 0 a client may have had `hello` and no more, so it holds only the blank state. */
    return who->has_from && strcmp(who->claimed_trace, steps->id) == 0 &&
           who->position <= steps->step_count && (who->position > 0 || !steps->first_maze);
}

void viewer_show(viewer *who, trace *steps) {
    bool first = !who->steps;
    snapshot_drop(who);
    if (!first) {
        viewer_cancel_find(who);
        who->has_own_clock = false;
    }
    trace_release(who->steps);
    who->steps = trace_retain(steps);
    who->owes_hello = true;
    who->owes_playback = !who->all;
    who->snapshot_us = 0;
    if (who->all)
        start_all(who);
    else
        who->has_state = first && can_resume(who);
    if (first) viewer_start_commands(who);
    viewer_wake(who);
}

static void add_reply(viewer *who, const char *type, json_t *members) {
    message *reply = message_of_json(type, members);
    buffer_add(&who->replies, reply->text, reply->size);
    buffer_add_char(&who->replies, '\n');
    message_release(reply);
}

void viewer_reply(viewer *who, const char *type, json_t *members) {
    if (!who->close_code && who->replies.size < MAX_REPLY_BYTES) {
        add_reply(who, type, members);
        viewer_wake(who);
        return;
    }
    json_decref(members);
    problem error;
    problem_set(&error, PROBLEM_TOO_OFTEN, "too many answers are waiting: read before you send");
    viewer_close(who, CLOSE_REFUSED, &error);
}

void viewer_close(viewer *who, int code, const problem *reason) {
    if (who->close_code) return;
    who->close_code = code;
    if (reason) add_reply(who, "error", problem_to_json(reason));
    snapshot_drop(who);
    viewer_wake(who);
}
