/* The hub's life, its viewers' coming and going, and its turn. */
#include "server/hub/channel.h"
#include "server/hub/commands.h"
#include "server/hub/compression.h"
#include "server/hub/delivery.h"
#include "server/hub/snapshots.h"
#include "server/hub/viewer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HOLD_US = 500 * MILLISECOND, CHORES_US = 30 * TICK_US };

hub *hub_new(const settings *flags, const hub_hooks *hooks, bool in_cluster, int64_t now_us) {
    hub *center = xcalloc(1, sizeof *center);
    center->flags = flags;
    center->hooks = *hooks;
    center->in_cluster = in_cluster;
    center->now_us = now_us;
    center->tick_us = NEVER;
    center->chores_us = now_us;
    TAILQ_INIT(&center->touched);
    snapshots_init(center);
    return center;
}

void hub_free(hub *center) {
    buffer_free(&center->scratch);
    free(center);
}

void hub_set_time(hub *center, int64_t now_us) {
    center->now_us = now_us;
}

viewer *hub_join(hub *center, const viewer_request *request, void *connection) {
    viewer *who = xmalloc(1, sizeof *who);
    *who = (viewer){.owner = center,
                    .connection = connection,
                    .due_us = NEVER,
                    .heard_us = center->now_us,
                    .served_us = center->now_us,
                    .owes_count = request->run_id && !request->all,
                    .all = request->all,
                    .wishes = request->wishes,
                    .link = window_new(),
                    .has_from = request->has_from,
                    .position = request->has_from ? request->from : 0};
    if (request->trace_id)
        snprintf(who->claimed_trace, sizeof who->claimed_trace, "%s", request->trace_id);
    LIST_INSERT_HEAD(&center->viewers, who, in_hub);

    const hub_guest *guest = &center->hooks.guest;
    if (request->run_id) {
        if (guest->enter && !who->all)
            who->seat = guest->enter(guest->context, who, request->run_id);
        channel_join(who, request->run_id);
    } else {
        trace *steps = request->own_trace;
        who->has_own_clock = true;
        who->own_clock = (playback){.speed = steps->default_speed, .anchor_us = center->now_us};
        playback_apply(&who->own_clock, &request->own_clock, steps->step_count, center->now_us);
        viewer_show(who, steps);
    }
    return who;
}

void hub_leave(viewer *who) {
    if (who->seat) who->owner->hooks.guest.leave(who->seat);
    for (unsigned slot = 0; slot < HUB_NOTE_SLOTS; slot++)
        message_release(who->notes[slot]);
    viewer_untouch(who);
    compression_cancel(who);
    snapshot_drop(who);
    viewer_cancel_find(who);
    if (who->run) channel_leave(who);
    LIST_REMOVE(who, in_hub);
    trace_release(who->steps);
    message_release(who->sending);
    buffer_free(&who->replies);
    buffer_free(&who->received);
    free(who);
}

/* A stalled reader never sees the ping, and a vanished one never answers it. */
static void check_alive(viewer *who) {
    hub *center = who->owner;
    int64_t limit_us = (int64_t)center->flags->idle_seconds * SECOND;
    int64_t silent_us = center->now_us - who->heard_us;
    if (who->evicted) return;
    if (who->pinged && silent_us >= limit_us) {
        who->evicted = true;
        center->statistics.evictions++;
        center->hooks.evict(who->connection);
    } else if (!who->pinged && silent_us >= limit_us / 2) {
        who->pinged = who->owes_ping = true;
        viewer_touch(who);
    }
}

static void do_chores(hub *center) {
    viewer *who;
    center->chores_us = center->now_us - center->now_us % CHORES_US + CHORES_US;
    LIST_FOREACH(who, &center->viewers, in_hub) check_alive(who);
    channel *run;
    LIST_FOREACH(run, &center->channels, in_hub) channel_announce_count(run);
    snapshots_reclaim(center);
}

static void touch_those_due(hub *center) {
    viewer *who;
    center->tick_us = NEVER;
    LIST_FOREACH(who, &center->viewers, in_hub) {
        if (who->due_us <= center->now_us)
            viewer_touch(who);
        else
            center->tick_us = LESSER(center->tick_us, who->due_us);
    }
}

int64_t hub_turn(hub *center) {
    if (center->now_us >= center->chores_us) do_chores(center);
    if (center->now_us >= center->tick_us) touch_those_due(center);
    for (viewer *who; (who = TAILQ_FIRST(&center->touched));) {
        viewer_untouch(who);
        delivery_plan(who);
    }
    snapshots_start(center);
    return LESSER(center->tick_us, center->chores_us);
}

run_audience *hub_list_audiences(hub *center, size_t *count) {
    run_audience *runs = xcalloc(center->statistics.runs, sizeof *runs), *next = runs;
    channel *run;
    LIST_FOREACH(run, &center->channels, in_hub) {
        memcpy(next->run_id, run->id, sizeof run->id);
        next++->here = run->here;
    }
    *count = center->statistics.runs;
    return runs;
}

void hub_take_audience(hub *center, const run_audience *counted) {
    channel *run = channel_find(center, counted->run_id);
    if (!run) return;
    run->elsewhere = counted->elsewhere;
    if (!run->loading && counted->revision != run->clock.revision) channel_reload(run);
    channel_announce_count(run);
}

void hub_run_changed(hub *center, const char *run_id) {
    channel *run;
    if (!run_id) {
        LIST_FOREACH(run, &center->channels, in_hub) channel_reload(run);
        return;
    }
    run = channel_find(center, run_id);
    if (run) channel_reload(run);
}

void hub_hold_run(hub *center, const char *run_id, int64_t since_us) {
    channel *run = channel_find(center, run_id);
    /* Commands that keep failing, as they do while the store is down, must not stop the show. */
    if (!run || since_us < run->held_until_us + HOLD_US) return;
    run->held_at_us = since_us;
    run->held_until_us = since_us + HOLD_US;
}

void hub_close_all(hub *center) {
    viewer *who;
    LIST_FOREACH(who, &center->viewers, in_hub) viewer_close(who, CLOSE_LEAVING, NULL);
}

hub_statistics hub_get_statistics(const hub *center) {
    hub_statistics now = center->statistics;
    now.snapshot_bytes = center->light.bytes + center->heavy.bytes;
    return now;
}
