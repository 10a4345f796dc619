/* Counts each run's viewers across servers. The same exchange reveals a change that was missed. */
#include "server/hub/internal.h"

#include <stdlib.h>
#include <string.h>

/* Telling a crowd how large it is costs as much as a tick, so a larger one is told less often. */
enum { COUNTS_PER_SECOND = 2000 };

typedef struct {
    hub_job job;
    bool done;
    size_t count;
    run_audience runs[];
} exchange;

static void announce(channel *run) {
    int64_t gap_us = (int64_t)SECOND * GREATER(run->here / COUNTS_PER_SECOND, 1);
    viewer *who;
    LIST_FOREACH(who, &run->members, in_channel) {
        if (who->all || who->told_count == run->here + run->elsewhere) continue;
        if (run->owner->now_us < who->count_told_us + gap_us) continue;
        who->owes_count = true;
        viewer_wake(who);
    }
}

static void exchange_counts(hub_job *job) {
    exchange *counts = (exchange *)job;
    const hub_hooks *hooks = &job->owner->hooks;
    problem error;
    counts->done = hooks->exchange_audiences(hooks->context, counts->runs, counts->count, &error);
}

static void finish_exchange(hub_job *job) {
    exchange *counts = (exchange *)job;
    hub *center = job->owner;
    for (size_t i = 0; counts->done && i < counts->count; i++) {
        channel *run = channel_find(center, counts->runs[i].run_id);
        if (!run) continue;
        run->elsewhere = counts->runs[i].elsewhere;
        if (!run->loading && counts->runs[i].revision != run->clock.revision) channel_reload(run);
        announce(run);
    }
    center->counting = false;
    free(counts);
    snapshots_start(center);
}

static void start_exchange(hub *center) {
    exchange *counts = xcalloc(1, sizeof *counts + center->statistics.runs * sizeof(run_audience));
    counts->job = (hub_job){.kind = JOB_COUNT, .work = exchange_counts, .finish = finish_exchange};
    channel *run;
    LIST_FOREACH(run, &center->channels, in_hub) {
        run_audience *entry = &counts->runs[counts->count++];
        memcpy(entry->run_id, run->id, sizeof run->id);
        entry->here = run->here;
    }
    center->counting = true;
    center->counted_some = counts->count > 0;
    hub_submit(center, &counts->job);
}

void audiences_update(hub *center) {
    channel *run;
    LIST_FOREACH(run, &center->channels, in_hub) announce(run);
    /* One more after the last viewer has gone takes this server out of the others' counts. */
    if (!center->counting && (center->statistics.runs || center->counted_some))
        start_exchange(center);
}
