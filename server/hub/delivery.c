#include "server/hub/delivery.h"

#include "common/trace/encode.h"
#include "server/hub/compression.h"
#include "server/hub/pace.h"
#include "server/hub/snapshots.h"
#include "server/hub/viewer.h"

#include <string.h>

enum { BATCH_BYTES = 128 << 10 };

typedef enum {
    OWES_NOTHING,
    OWES_REST, /* of a message */
    OWES_CLOSE,
    OWES_PING,
    OWES_HELLO,
    OWES_PLAYBACK,
    OWES_NOTE,
    OWES_REPLY,
    OWES_PART,
    OWES_COUNT,
    OWES_REWIND,
    OWES_STEPS,
} debt;

/* HUB_NOTE_SLOTS if there is none. */
static unsigned first_note(const viewer *who) {
    unsigned slot = 0;
    while (slot < HUB_NOTE_SLOTS && !who->notes[slot])
        slot++;
    return slot;
}

static bool link_is_full(const viewer *who) {
    return who->wishes.compress && window_is_full(&who->link);
}

static debt next_of_the_picture(const viewer *who) {
    if (link_is_full(who)) return OWES_NOTHING;
    if (who->snapshot) return snapshot_is_ready(who) ? OWES_PART : OWES_NOTHING;
    if (who->queued || viewer_needs_snapshot(who)) return OWES_NOTHING;
    if (who->position < viewer_target(who)) return OWES_STEPS;
    if (who->all) return OWES_CLOSE;
    return who->wishes.history && viewer_must_rewind(who) ? OWES_REWIND : OWES_NOTHING;
}

static debt most_urgent(const viewer *who) {
    if (who->sending) return who->awaits_deflation ? OWES_NOTHING : OWES_REST;
    if (who->close_code) return who->replies.size ? OWES_REPLY : OWES_CLOSE;
    if (who->owes_ping || (who->wishes.compress && window_wants_ping(&who->link))) return OWES_PING;
    if (!who->steps) return OWES_NOTHING;
    if (who->owes_hello) return OWES_HELLO;
    if (who->owes_playback) return OWES_PLAYBACK;
    if (first_note(who) < HUB_NOTE_SLOTS) return OWES_NOTE;
    if (who->replies.size) return OWES_REPLY;
    if (who->has_state && !who->next_part && who->owes_count) return OWES_COUNT;
    return next_of_the_picture(who);
}

static void ask_for_snapshot(viewer *who) {
    if (!who->steps || who->close_code || who->snapshot || who->queued) return;
    if (link_is_full(who)) return; /* it would be stale by the time that it could be sent */
    if (viewer_wants_snapshot(who) && who->owner->now_us >= viewer_snapshot_time(who))
        snapshot_request(who);
}

void delivery_plan(viewer *who) {
    hub *center = who->owner;
    if (who->close_code) snapshot_drop(who);
    snapshot_drop_if_stale(who);
    ask_for_snapshot(who);
    if (who->awake) return;
    who->awake = most_urgent(who) != OWES_NOTHING;
    who->due_us = who->awake || link_is_full(who) ? NEVER : viewer_due_time(who);
    center->tick_us = LESSER(center->tick_us, who->due_us);
    if (!who->awake) return;
    who->served_us = center->now_us;
    center->hooks.wake(who->connection);
}

static message *take_hello(viewer *who) {
    who->owes_hello = false;
    if (who->run && who->run->steps == who->steps) return message_retain(who->run->hello);
    encode_hello(who->steps, who->run ? who->run->id : NULL, &who->owner->scratch);
    return message_take(&who->owner->scratch);
}

static message *take_playback(viewer *who) {
    who->owes_playback = false;
    json_t *clock = playback_to_json(viewer_clock(who), who->steps->step_count, viewer_time(who));
    json_object_set_new(clock, "own", json_boolean(who->has_own_clock));
    return message_of_json("playback", clock);
}

static message *take_note(viewer *who) {
    unsigned slot = first_note(who);
    message *note = who->notes[slot];
    who->notes[slot] = NULL;
    return note;
}

static message *take_rewind(viewer *who) {
    who->position = viewer_target(who);
    buffer_printf(&who->owner->scratch, "{\"type\":\"rewind\",\"position\":%u}", who->position);
    return message_take(&who->owner->scratch);
}

static message *take_reply(viewer *who) {
    buffer *replies = &who->replies;
    size_t size = (size_t)((char *)memchr(replies->data, '\n', replies->size) - replies->data);
    buffer_add(&who->owner->scratch, replies->data, size);
    replies->size -= size + 1;
    memmove(replies->data, replies->data + size + 1, replies->size);
    if (!replies->size) buffer_free(replies);
    return message_take(&who->owner->scratch);
}

static message *take_count(viewer *who) {
    who->owes_count = false;
    who->told_count = who->run->here + who->run->elsewhere;
    who->count_told_us = who->owner->now_us;
    buffer_printf(&who->owner->scratch, "{\"type\":\"viewers\",\"count\":%u}", who->told_count);
    return message_take(&who->owner->scratch);
}

static batch encode_batch(const viewer *who, uint32_t to) {
    buffer *text = &who->owner->scratch;
    uint32_t reached = encode_steps(who->steps, who->position, to, BATCH_BYTES, text);
    return (batch){message_take(text), who->position, to, reached};
}

static const batch *shared_batch(const viewer *who, uint32_t to) {
    channel *run = who->run;
    for (const batch *kept = run->batches; kept < run->batches + COUNT_OF(run->batches); kept++)
        if (kept->encoded && kept->from == who->position && kept->to == to) return kept;
    batch *slot = &run->batches[run->oldest_batch++ % COUNT_OF(run->batches)];
    message_release(slot->encoded);
    *slot = encode_batch(who, to);
    return slot;
}

static message *take_steps(viewer *who) {
    bool shared = !who->all && !who->has_own_clock;
    uint32_t to = viewer_target(who);
    batch next = shared ? *shared_batch(who, to) : encode_batch(who, to);
    who->position = next.reached;
    who->last_held = GREATER(who->last_held, next.reached);
    return shared ? message_retain(next.encoded) : next.encoded;
}

static delivery next_piece(viewer *who, char *out) {
    const message *whole = who->sending;
    delivery piece = {.kind = whole->is_deflated ? SEND_BINARY : SEND_TEXT,
                      .first = who->sent == 0};
    piece.size = LESSER(whole->size - who->sent, (size_t)HUB_PIECE_BYTES);
    memcpy(out, whole->text + who->sent, piece.size);
    who->sent += piece.size;
    who->link.sent += piece.size;
    who->owner->statistics.bytes += piece.size;
    piece.last = who->sent == whole->size;
    if (!piece.last) return piece;

    who->owner->statistics.messages++;
    message_release(who->sending);
    who->sending = NULL;
    who->sent = 0;
    snapshot_part_sent(who);
    return piece;
}

static delivery pay(viewer *who, debt owed, char *out) {
    static message *(*const take[])(viewer *) = {
        [OWES_HELLO] = take_hello, [OWES_PLAYBACK] = take_playback,
        [OWES_REPLY] = take_reply, [OWES_PART] = snapshot_next_part,
        [OWES_NOTE] = take_note,   [OWES_REWIND] = take_rewind,
        [OWES_COUNT] = take_count, [OWES_STEPS] = take_steps};
    switch (owed) {
    case OWES_NOTHING:
        return (delivery){.kind = SEND_NOTHING};
    case OWES_PING:
        who->owes_ping = false;
        window_ping(&who->link, who->owner->now_us, out);
        return (delivery){.kind = SEND_PING, .size = WINDOW_PING_BYTES};
    case OWES_CLOSE:
        if (!who->close_code) who->close_code = CLOSE_FINISHED;
        return (delivery){.kind = SEND_CLOSE, .close_code = who->close_code};
    case OWES_REST:
        return next_piece(who, out);
    default:
        who->sending = take[owed](who);
        compression_start(who);
        return who->awaits_deflation ? (delivery){.kind = SEND_NOTHING} : next_piece(who, out);
    }
}

delivery hub_next(viewer *who, char out[HUB_PIECE_BYTES]) {
    who->served_us = who->owner->now_us;
    delivery next = pay(who, most_urgent(who), out);
    if (next.kind == SEND_CLOSE) return next;
    next.more = who->awake = most_urgent(who) != OWES_NOTHING;
    if (!next.more) viewer_touch(who);
    return next;
}
