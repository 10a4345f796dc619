#include "server/hub/viewer.h"

enum { MAX_REPLY_BYTES = 32 << 10 };

void viewer_touch(viewer *who) {
    if (!who->touched) TAILQ_INSERT_TAIL(&who->owner->touched, who, in_touched);
    who->touched = true;
}

void viewer_untouch(viewer *who) {
    if (who->touched) TAILQ_REMOVE(&who->owner->touched, who, in_touched);
    who->touched = false;
}

void hub_heard(viewer *who) {
    who->heard_us = who->owner->now_us;
    who->pinged = false;
}

void hub_pong(viewer *who, const void *payload, size_t size) {
    hub_heard(who);
    if (!who->wishes.compress) return;
    window_pong(&who->link, who->owner->now_us, payload, size);
    /* A client need not answer every ping, so the last one may never be. */
    who->owes_ping |= window_is_full(&who->link);
    viewer_touch(who);
}

void hub_post(viewer *who, unsigned slot, message *note) {
    if (note) message_retain(note);
    message_release(who->notes[slot]);
    who->notes[slot] = note;
    viewer_touch(who);
}

static void add_reply(viewer *who, const char *type, json_t *members) {
    message *reply = message_of_json(type, members);
    buffer_add(&who->replies, reply->text, reply->size);
    buffer_add_char(&who->replies, '\n');
    message_release(reply);
}

void hub_reply(viewer *who, const char *type, json_t *members) {
    if (!who->close_code && who->replies.size < MAX_REPLY_BYTES) {
        add_reply(who, type, members);
        viewer_touch(who);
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
    viewer_touch(who);
}
