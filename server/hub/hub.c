/* The hub's life and its ticks. */
#include "server/hub/internal.h"

#include <stdlib.h>

enum { HOLD_US = 500 * MILLISECOND, CHORES_US = 30 * TICK_US };

hub *hub_new(const settings *flags, const hub_hooks *hooks, bool in_cluster, int64_t now_us) {
    hub *center = xcalloc(1, sizeof *center);
    center->flags = flags;
    center->hooks = *hooks;
    center->in_cluster = in_cluster;
    center->now_us = now_us;
    center->tick_us = NEVER;
    center->chores_us = now_us;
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

void hub_submit(hub *center, hub_job *job) {
    job->owner = center;
    center->hooks.submit(center->hooks.context, job);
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
        viewer_wake(who);
    }
}

static void do_chores(hub *center) {
    viewer *who;
    center->chores_us = center->now_us - center->now_us % CHORES_US + CHORES_US;
    LIST_FOREACH(who, &center->viewers, in_hub) check_alive(who);
    audiences_update(center);
    snapshots_reclaim(center);
}

static void wake_those_due(hub *center) {
    viewer *who;
    center->tick_us = NEVER;
    LIST_FOREACH(who, &center->viewers, in_hub) {
        if (who->due_us <= center->now_us) viewer_wake(who);
        center->tick_us = LESSER(center->tick_us, who->due_us);
    }
}

void hub_tick(hub *center) {
    if (center->now_us >= center->chores_us) do_chores(center);
    if (center->now_us >= center->tick_us) wake_those_due(center);
    snapshots_start(center);
}

int64_t hub_next_tick(const hub *center) {
    return LESSER(center->tick_us, center->chores_us);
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
