/* The hub's data. Its files each call only those before them in this list:
 *
 *   viewer, pace, compression, snapshots, commands, channel, delivery, hub
 *
 * They change what a viewer is owed and then touch it. Only hub_turn acts on that. The hub's
 * thread only. */
#ifndef SERVER_HUB_PARTS_H
#define SERVER_HUB_PARTS_H

#include "common/base/memory.h"
#include "server/hub/hub.h"
#include "server/hub/window.h"

#include <sys/queue.h>

#define NEVER INT64_MAX
enum { MILLISECOND = 1000, SECOND = 1000 * MILLISECOND, TICK_US = SECOND / 30 + 1 };

typedef struct snapshot snapshot;
typedef struct lookup lookup;

typedef struct {
    message *encoded; /* or NULL */
    uint32_t from, to;
    uint32_t reached; /* short of `to` if the steps did not all fit */
} batch;

/* A run that has viewers here. */
typedef struct channel {
    char id[RUN_ID_SIZE]; /* first, so that a channel is its own key */
    hub *owner;
    LIST_ENTRY(channel) in_hub;
    LIST_HEAD(, viewer) members;
    uint32_t here, elsewhere;

    trace *steps; /* NULL until it is loaded */
    message *hello;
    playback clock;
    int64_t held_at_us, held_until_us;
    batch batches[4];
    uint32_t oldest_batch;

    /* While `loading`, a job owns `known` and the channel outlives its viewers. */
    bool loading, changed_again;
    bool stale;       /* it has changed or gone, and could not be loaded */
    run_record known; /* what `steps` was built from */
} channel;

struct viewer {
    hub *owner;
    void *connection;
    LIST_ENTRY(viewer) in_hub;
    LIST_ENTRY(viewer) in_channel;
    TAILQ_ENTRY(viewer) in_touched;
    bool touched;
    channel *run;     /* or NULL */
    bool awake;       /* the connection will call hub_next without being asked */
    int64_t due_us;   /* when time alone gives it something to be sent */
    int64_t heard_us; /* its last sign of life */
    int64_t served_us;
    int close_code; /* 0 unless it is to be closed */
    bool evicted, pinged;

    /* What it asked for. */
    bool all, has_from;
    char claimed_trace[TRACE_ID_SIZE];
    viewer_wishes wishes;
    void *seat; /* the guest's, or NULL */

    /* What it holds. */
    trace *steps; /* NULL until its run is loaded */
    bool has_state, has_sketch;
    uint32_t position;
    uint32_t first_held, last_held; /* the positions that steps have led through */
    uint32_t told_count;
    int64_t count_told_us;

    bool has_own_clock;
    playback own_clock;
    playback_change early_change; /* sent before its run was loaded */
    bool has_early_change;

    /* What it is owed. */
    bool owes_hello, owes_playback, owes_count, owes_ping;
    buffer replies; /* messages, each ending in a newline */
    message *notes[HUB_NOTE_SLOTS];
    message *sending;
    size_t sent;
    bool awaits_deflation;
    LIST_ENTRY(viewer) in_deflation;
    window link;

    snapshot *snapshot; /* being built or sent */
    LIST_ENTRY(viewer) in_snapshot;
    uint32_t next_part;
    bool queued; /* for a snapshot to be started */
    TAILQ_ENTRY(viewer) in_queue;
    int64_t snapshot_us;        /* when it was given its last */
    int64_t snapshot_anchor_us; /* that of its clock at the time */

    buffer received; /* the start of a message */
    double spent;    /* of its allowance of messages, as of `allowance_us` */
    int64_t allowance_us;
    lookup *lookup; /* the `find` under way */
    bool has_find;  /* another, to follow it */
    uint32_t find_x, find_y;
};

/* Light and heavy snapshots each have one, so that a small maze never waits for a large one. */
typedef struct {
    job_kind kind;
    TAILQ_HEAD(, viewer) waiting;
    LIST_HEAD(, snapshot) snapshots;
    uint64_t bytes, max_bytes;
    uint32_t building, max_building;
} snapshot_queue;

struct hub {
    const settings *flags;
    hub_hooks hooks;
    bool in_cluster;
    int64_t now_us, tick_us, chores_us;
    LIST_HEAD(, viewer) viewers;
    TAILQ_HEAD(, viewer) touched;
    LIST_HEAD(, channel) channels;
    void *channels_by_id; /* a tsearch tree */
    snapshot_queue light, heavy;
    buffer scratch;
    hub_statistics statistics;
};

static inline void hub_submit(hub *center, hub_job *job) {
    job->owner = center;
    center->hooks.submit(center->hooks.context, job);
}

#endif
