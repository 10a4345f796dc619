/* A load reads the row, and only if the spec is new and its trace is not in the cache goes on to a
 * second job: so a clock never waits for an engine. */
#include "server/hub/channel.h"

#include "common/trace/encode.h"
#include "server/hub/commands.h"
#include "server/hub/snapshots.h"
#include "server/hub/viewer.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Telling a crowd how large it is costs as much as a tick, so a larger one is told less often. */
enum { COUNTS_PER_SECOND = 2000 };

typedef struct {
    hub_job job;
    channel *run;
    run_record record;
    bool was_read, is_new_spec;
    trace *steps;
    problem error;
} load;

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
    who->has_sketch = false;
    who->first_held = who->last_held = who->position;
    if (who->all)
        start_all(who);
    else
        who->has_state = first && can_resume(who);
    if (first) viewer_start_commands(who);
    viewer_touch(who);
}

static int compare_ids(const void *a, const void *b) {
    return strcmp(a, b);
}

channel *channel_find(hub *center, const char *id) {
    channel **found = tfind(id, &center->channels_by_id, compare_ids);
    return found ? *found : NULL;
}

static channel *channel_new(hub *center, const char *id) {
    channel *run = xcalloc(1, sizeof *run);
    snprintf(run->id, sizeof run->id, "%s", id);
    run->owner = center;
    if (!tsearch(run, &center->channels_by_id, compare_ids)) abort();
    LIST_INSERT_HEAD(&center->channels, run, in_hub);
    center->statistics.runs++;
    return run;
}

static void forget_trace(channel *run) {
    for (size_t i = 0; i < COUNT_OF(run->batches); i++)
        message_release(run->batches[i].encoded);
    memset(run->batches, 0, sizeof run->batches);
    message_release(run->hello);
    trace_release(run->steps);
    run_record_free(&run->known);
}

static void free_if_unused(channel *run) {
    if (run->loading || !LIST_EMPTY(&run->members)) return;
    tdelete(run, &run->owner->channels_by_id, compare_ids);
    LIST_REMOVE(run, in_hub);
    run->owner->statistics.runs--;
    forget_trace(run);
    free(run);
}

static void show_guest(const viewer *who) {
    if (who->seat) who->owner->hooks.guest.show(who->seat, who->steps, who->run->clock.revision);
}

void channel_join(viewer *who, const char *id) {
    channel *run = channel_find(who->owner, id);
    if (!run) run = channel_new(who->owner, id);
    who->run = run;
    LIST_INSERT_HEAD(&run->members, who, in_channel);
    run->here += !who->all;
    /* During a load, what is known may be out of date: the newcomer waits for its end. */
    if (run->loading) return;
    if (!run->steps || run->stale) {
        channel_reload(run);
        return;
    }
    viewer_show(who, run->steps);
    show_guest(who);
}

void channel_leave(viewer *who) {
    LIST_REMOVE(who, in_channel);
    who->run->here -= !who->all;
    free_if_unused(who->run);
}

void channel_announce_count(channel *run) {
    int64_t gap_us = (int64_t)SECOND * GREATER(run->here / COUNTS_PER_SECOND, 1);
    viewer *who;
    LIST_FOREACH(who, &run->members, in_channel) {
        if (who->all || who->told_count == run->here + run->elsewhere) continue;
        if (run->owner->now_us < who->count_told_us + gap_us) continue;
        who->owes_count = true;
        viewer_touch(who);
    }
}

static void read_run(hub_job *job) {
    load *loaded = (load *)job;
    const hub_hooks *hooks = &job->owner->hooks;
    const run_record *known = &loaded->run->known, *fresh = &loaded->record;
    loaded->was_read =
        hooks->read_run(hooks->context, loaded->run->id, &loaded->record, &loaded->error);
    loaded->is_new_spec =
        loaded->was_read && (!known->spec || strcmp(known->spec, fresh->spec) != 0 ||
                             known->event_budget != fresh->event_budget);
    if (loaded->is_new_spec) loaded->steps = hooks->find_trace(hooks->context, fresh);
}

static void build_trace(hub_job *job) {
    load *loaded = (load *)job;
    const hub_hooks *hooks = &job->owner->hooks;
    loaded->steps = hooks->build_trace(hooks->context, &loaded->record, &loaded->error);
}

static void take_trace(channel *run, load *loaded) {
    forget_trace(run);
    run->steps = loaded->steps;
    run->known = loaded->record;
    loaded->record.spec = NULL;
    encode_hello(run->steps, run->id, &run->owner->scratch);
    run->hello = message_take(&run->owner->scratch);
}

static void tell_members(channel *run, bool new_trace, bool new_clock) {
    viewer *who;
    LIST_FOREACH(who, &run->members, in_channel) {
        if (who->close_code || (who->all && who->steps)) continue;
        if (!who->steps || new_trace) {
            viewer_show(who, run->steps);
        } else if (new_clock && !who->has_own_clock) {
            who->owes_playback = true;
            viewer_touch(who);
        }
        show_guest(who);
    }
}

static void accept_load(channel *run, load *loaded) {
    bool new_clock = loaded->is_new_spec || loaded->record.clock.revision != run->clock.revision;
    if (new_clock) {
        run->clock = loaded->record.clock;
        run->held_until_us = 0;
    }
    if (loaded->is_new_spec) take_trace(run, loaded);
    run->stale = false;
    tell_members(run, loaded->is_new_spec, new_clock);
}

static void fail_load(channel *run, const load *loaded) {
    problem_kind kind = loaded->error.kind;
    bool passing = kind >= PROBLEM_INTERNAL || kind == PROBLEM_TOO_OFTEN;
    /* Playback goes on while the store is down. Presence will show what was missed. */
    if (passing && !loaded->was_read && run->steps && !run->stale) {
        tell_members(run, false, false);
        return;
    }
    run->stale = true;
    viewer *who;
    LIST_FOREACH(who, &run->members, in_channel) {
        if (who->all && who->steps) continue;
        viewer_close(who, passing ? CLOSE_RETRY : CLOSE_REFUSED, &loaded->error);
    }
}

static void finish_load(hub_job *job) {
    load *loaded = (load *)job;
    channel *run = loaded->run;
    hub *center = job->owner;
    bool watched = !LIST_EMPTY(&run->members);
    if (job->kind == JOB_READ && loaded->is_new_spec && !loaded->steps && watched) {
        job->kind = JOB_TRACE;
        job->work = build_trace;
        hub_submit(center, job);
        return;
    }
    if (loaded->was_read && (loaded->steps || !loaded->is_new_spec))
        accept_load(run, loaded);
    else
        fail_load(run, loaded);
    run_record_free(&loaded->record);
    free(loaded);

    run->loading = false;
    if (run->changed_again && watched) channel_reload(run);
    free_if_unused(run);
}

void channel_reload(channel *run) {
    run->changed_again = run->loading;
    if (run->loading) return;
    run->loading = true;
    load *loaded = xcalloc(1, sizeof *loaded);
    loaded->job = (hub_job){.kind = JOB_READ, .work = read_run, .finish = finish_load};
    loaded->run = run;
    problem_set(&loaded->error, PROBLEM_UNAVAILABLE, "the server is busy: try again shortly");
    hub_submit(run->owner, &loaded->job);
}
