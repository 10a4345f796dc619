#include "server/hub/snapshots.h"

#include "common/trace/encode.h"
#include "server/hub/pace.h"
#include "server/hub/viewer.h"

#include <stdlib.h>

enum {
    LIGHT_CELLS = 1 << 16, /* times lanes */
    LIGHT_EVENTS = 1 << 20,
};

/* Viewers share a snapshot only if they take it in the same form. */
enum { FORM_FIRST_MAZE = 1, FORM_LEAN = 2, FORM_SKETCH = 4, FORM_DEFLATED = 8 };

struct snapshot {
    hub_job job;
    snapshot_queue *queue;
    LIST_ENTRY(snapshot) in_queue;
    trace *steps;
    uint32_t position;
    unsigned form;
    atomic_bool abandoned; /* by all its readers, so the job may stop */
    uint64_t bytes;
    LIST_HEAD(, viewer) readers;
    bool ready; /* until then the job owns the parts */
    message **parts;
    uint32_t part_count;
};

void snapshots_init(hub *center) {
    uint64_t max_bytes = center->flags->max_snapshot_bytes;
    center->light =
        (snapshot_queue){.kind = JOB_LIGHT, .max_bytes = max_bytes / 4, .max_building = 256};
    center->heavy =
        (snapshot_queue){.kind = JOB_HEAVY, .max_bytes = max_bytes / 4 * 3, .max_building = 2};
    TAILQ_INIT(&center->light.waiting);
    TAILQ_INIT(&center->heavy.waiting);
}

job_kind job_kind_for(const trace *steps) {
    bool light = (uint64_t)steps->maze->cell_count * GREATER(steps->lane_count, 1) <= LIGHT_CELLS &&
                 trace_event_count(steps, 0, steps->step_count) <= LIGHT_EVENTS;
    return light ? JOB_LIGHT : JOB_HEAVY;
}

static snapshot_queue *queue_for(const viewer *who) {
    return job_kind_for(who->steps) == JOB_LIGHT ? &who->owner->light : &who->owner->heavy;
}

static uint32_t wanted_position(const viewer *who) {
    return who->all ? 0 : viewer_target(who);
}

static unsigned wanted_form(const viewer *who) {
    unsigned form = who->all ? FORM_FIRST_MAZE : who->wishes.lean ? FORM_LEAN : 0;
    return form | (viewer_wants_sketch(who) ? FORM_SKETCH : 0) |
           (who->wishes.compress ? FORM_DEFLATED : 0);
}

/* While the clock runs no snapshot is current for long, so a recent one does as well. */
static bool suits(const snapshot *made, const viewer *who) {
    if (made->steps != who->steps || made->abandoned || made->form != wanted_form(who))
        return false;
    uint32_t wanted = wanted_position(who);
    if (made->position == wanted) return true;
    if (made->position > wanted || !viewer_is_playing(who)) return false;
    bool is_progress = !who->has_state || who->position > wanted || made->position > who->position;
    return is_progress && wanted - made->position <= viewer_clock(who)->speed / 2;
}

static void leave_queue(viewer *who) {
    if (who->queued) TAILQ_REMOVE(&queue_for(who)->waiting, who, in_queue);
    who->queued = false;
}

static void attach(viewer *who, snapshot *made) {
    leave_queue(who);
    who->snapshot = made;
    who->snapshot_us = who->owner->now_us;
    if (!who->all) who->snapshot_anchor_us = viewer_clock(who)->anchor_us;
    LIST_INSERT_HEAD(&made->readers, who, in_snapshot);
}

static bool share(viewer *who) {
    snapshot *made;
    LIST_FOREACH(made, &queue_for(who)->snapshots, in_queue) {
        if (!suits(made, who)) continue;
        attach(who, made);
        return true;
    }
    return false;
}

void snapshot_request(viewer *who) {
    if (share(who)) return;
    who->queued = true;
    TAILQ_INSERT_TAIL(&queue_for(who)->waiting, who, in_queue);
}

static void free_if_unread(snapshot *made) {
    if (!LIST_EMPTY(&made->readers)) return;
    made->abandoned = true;
    if (!made->ready) return;
    made->queue->bytes -= made->bytes;
    LIST_REMOVE(made, in_queue);
    for (uint32_t part = 0; part < made->part_count; part++)
        message_release(made->parts[part]);
    free(made->parts);
    trace_release(made->steps);
    free(made);
}

void snapshot_drop(viewer *who) {
    leave_queue(who);
    if (!who->snapshot) return;
    LIST_REMOVE(who, in_snapshot);
    /* Having had some parts, it is promised no steps until a snapshot is complete. A lean viewer
     * keeps its state until the last. */
    if (who->next_part && (!who->wishes.lean || who->next_part == who->snapshot->part_count))
        who->has_state = false;
    free_if_unread(who->snapshot);
    who->snapshot = NULL;
    who->next_part = 0;
}

static bool is_stale(const viewer *who) {
    const snapshot *made = who->snapshot;
    if (!made) return who->queued && !viewer_wants_snapshot(who);
    if (made->position == viewer_target(who) || (made->ready && who->next_part == made->part_count))
        return false;
    /* One who cannot keep up with a running clock must still get a picture now and then. */
    if (viewer_is_playing(who) && viewer_clock(who)->anchor_us == who->snapshot_anchor_us)
        return false;
    return viewer_is_far_from(who, made->position) ||
           (who->wishes.lean && !viewer_needs_snapshot(who));
}

void snapshot_drop_if_stale(viewer *who) {
    if ((who->wishes.compress || who->wishes.lean) && !who->all && is_stale(who))
        snapshot_drop(who);
}

static message *encode_part(const snapshot *made, const state *view, uint32_t part, buffer *text) {
    text->size = 0;
    if (made->form & FORM_LEAN)
        encode_lean_part(made->steps, view, made->form & FORM_SKETCH, part, text);
    else
        encode_snapshot_part(made->steps, view, made->form & FORM_FIRST_MAZE ? "maze" : "snapshot",
                             part, text);
    return made->form & FORM_DEFLATED ? message_deflate(text->data, text->size)
                                      : message_take(text);
}

static void build(hub_job *job) {
    snapshot *made = (snapshot *)job;
    state *view = trace_state_at(made->steps, made->position);
    uint32_t count = snapshot_part_count(view);
    made->parts = xmalloc(count, sizeof *made->parts);
    buffer text = {0};
    for (; made->part_count < count && !made->abandoned; made->part_count++)
        made->parts[made->part_count] = encode_part(made, view, made->part_count, &text);
    buffer_free(&text);
    free(view);
}

static void finish_build(hub_job *job) {
    snapshot *made = (snapshot *)job;
    made->queue->building--;
    made->queue->bytes -= made->bytes;
    made->bytes = 0;
    for (uint32_t part = 0; part < made->part_count; part++)
        made->bytes += made->parts[part]->size;
    made->queue->bytes += made->bytes;

    for (viewer *who = LIST_FIRST(&made->readers), *next; who; who = next) {
        next = LIST_NEXT(who, in_snapshot);
        viewer_touch(who);
        if (made->parts) continue;
        snapshot_drop(who); /* the job was refused */
        viewer_close(who, CLOSE_RETRY, NULL);
    }
    made->ready = true;
    free_if_unread(made);
}

static void start_build(snapshot_queue *queue, viewer *first, uint64_t estimate) {
    snapshot *made = xmalloc(1, sizeof *made);
    *made = (snapshot){.job = {.kind = queue->kind, .work = build, .finish = finish_build},
                       .queue = queue,
                       .steps = trace_retain(first->steps),
                       .position = wanted_position(first),
                       .form = wanted_form(first),
                       .bytes = estimate};
    LIST_INSERT_HEAD(&queue->snapshots, made, in_queue);
    queue->bytes += estimate;
    queue->building++;
    for (viewer *who = first, *next; who; who = next) {
        next = TAILQ_NEXT(who, in_queue);
        if (suits(made, who)) attach(who, made);
    }
    hub_submit(first->owner, &made->job);
}

static void start_builds(snapshot_queue *queue) {
    while (!TAILQ_EMPTY(&queue->waiting) && queue->building < queue->max_building) {
        viewer *who = TAILQ_FIRST(&queue->waiting);
        uint64_t estimate =
            snapshot_estimate(who->steps, wanted_position(who), viewer_wants_sketch(who));
        /* One that is over the limit by itself is made when it would be the only one. */
        if (queue->bytes && queue->bytes + estimate > queue->max_bytes) return;
        start_build(queue, who, estimate);
    }
}

void snapshots_start(hub *center) {
    start_builds(&center->light);
    start_builds(&center->heavy);
}

void snapshots_reclaim(hub *center) {
    viewer *who;
    LIST_FOREACH(who, &center->viewers, in_hub) {
        if (!snapshot_is_ready(who) || center->now_us - who->served_us < SECOND) continue;
        const snapshot_queue *queue = who->snapshot->queue;
        if (!TAILQ_EMPTY(&queue->waiting) && queue->building < queue->max_building)
            snapshot_drop(who);
    }
}

bool snapshot_is_ready(const viewer *who) {
    return who->snapshot && who->snapshot->ready;
}

message *snapshot_next_part(viewer *who) {
    return message_retain(who->snapshot->parts[who->next_part++]);
}

void snapshot_part_sent(viewer *who) {
    if (!snapshot_is_ready(who) || who->next_part < who->snapshot->part_count) return;
    who->first_held = who->last_held = who->position = who->snapshot->position;
    who->has_sketch = who->snapshot->form & FORM_SKETCH;
    snapshot_drop(who);
    who->has_state = true;
    who->owner->statistics.snapshots++;
}
