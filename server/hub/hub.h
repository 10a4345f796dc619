/* Decides what each viewer is sent next; see docs/protocol.md. It knows no sockets, reads no clock
 * and never waits: whatever is slow leaves it as a job. One thread, except where noted. */
#ifndef SERVER_HUB_HUB_H
#define SERVER_HUB_HUB_H

#include "common/trace/trace.h"
#include "server/hub/message.h"
#include "server/hub/wishes.h"
#include "server/settings.h"
#include "server/store/store.h"

typedef struct hub hub;
typedef struct viewer viewer;

/* Reading and writing the store, building a trace, and brief or long work. */
typedef enum { JOB_READ, JOB_WRITE, JOB_TRACE, JOB_LIGHT, JOB_HEAVY, JOB_KINDS } job_kind;

typedef struct hub_job {
    job_kind kind;
    void (*work)(struct hub_job *job);   /* call this on another thread, or skip it if refused, */
    void (*finish)(struct hub_job *job); /* then always this, on the hub's thread */
    hub *owner;
} hub_job;

/* Whoever else has business with the live viewers of runs. All or none are set, and of the hub they
 * may call only hub_reply and hub_post. */
typedef struct {
    void *context;
    void *(*enter)(void *context, viewer *who, const char *run_id); /* returns its seat */
    void (*show)(void *seat, trace *steps, uint64_t revision);      /* the run, as now known */
    /* Borrows an `answer` or a `walk`, which may come before `show`. */
    bool (*receive)(void *seat, json_t *sent, problem *error);
    void (*leave)(void *seat);
} hub_guest;

/* None of these may call back into the hub. */
typedef struct {
    void *context;
    void (*wake)(void *connection);  /* call hub_next once it can be written to */
    void (*evict)(void *connection); /* drop it, and then call hub_leave */
    void (*submit)(void *context, hub_job *job);

    /* Called by jobs, on their threads. */
    bool (*read_run)(void *context, const char *id, run_record *run, problem *error);
    trace *(*find_trace)(void *context, const run_record *run); /* NULL unless it is ready */
    trace *(*build_trace)(void *context, const run_record *run, problem *error);

    hub_guest guest;
} hub_hooks;

typedef struct {
    const char *run_id;        /* or NULL */
    trace *own_trace;          /* with no run; the hub retains it */
    playback_change own_clock; /* with no run */
    bool all, has_from;
    uint32_t from;
    const char *trace_id; /* the trace that the client holds, or NULL */
    viewer_wishes wishes;
} viewer_request;

enum { CLOSE_FINISHED = 1000, CLOSE_LEAVING = 1001, CLOSE_REFUSED = 1008 };
enum { CLOSE_NOT_TEXT = 1007, CLOSE_TOO_BIG = 1009, CLOSE_RETRY = 1013 };

/* A message goes out in pieces, so that a stalled connection never holds a copy of a whole one. */
enum { HUB_PIECE_BYTES = 32 << 10 };

typedef struct {
    enum { SEND_NOTHING, SEND_TEXT, SEND_BINARY, SEND_PING, SEND_CLOSE } kind;
    size_t size;
    bool first, last; /* of its message */
    int close_code;
    bool more; /* call again when it can be written to: no `wake` will come until then */
} delivery;

typedef struct {
    uint64_t runs, snapshot_bytes;                  /* now */
    uint64_t messages, bytes, snapshots, evictions; /* since the start */
} hub_statistics;

/* Borrows `flags`. Free it when every viewer has left and every job is finished. `in_cluster` says
 * that commands may also come through other servers, with no hub_hold_run before them. */
hub *hub_new(const settings *flags, const hub_hooks *hooks, bool in_cluster, int64_t now_us);
void hub_free(hub *center);

/* The time for all that follows. Viewers served at one time share their messages. */
void hub_set_time(hub *center, int64_t now_us);

/* Does what is due, wakes the viewers who are owed something, and starts snapshots. The other calls
 * only note what has happened, so take a turn after them, and at the time that this returns. */
int64_t hub_turn(hub *center);

viewer *hub_join(hub *center, const viewer_request *request, void *connection);
void hub_leave(viewer *who);

/* Writes the viewer's next piece to `out`. */
delivery hub_next(viewer *who, char out[HUB_PIECE_BYTES]);

/* Takes a piece of a message from the client. */
void hub_receive(viewer *who, const void *bytes, size_t size, bool last);

/* The client has shown that it is there, by draining a full socket or with a pong. */
void hub_heard(viewer *who);
void hub_pong(viewer *who, const void *payload, size_t size);

/* Queues an answer for one viewer. Takes `members`. */
void hub_reply(viewer *who, const char *type, json_t *members);

/* Retains a message, in place of any in that slot which has not been sent; NULL just withdraws
 * that. Notes go before answers, the lowest slot first. */
enum { HUB_NOTE_SLOTS = 3 };
void hub_post(viewer *who, unsigned slot, message *note);

/* Reads the run again, or every run for NULL. */
void hub_run_changed(hub *center, const char *run_id);

/* The runs that are watched here, with `here` filled in. The caller frees the array. */
run_audience *hub_list_audiences(hub *center, size_t *count);

/* Learns a run's viewers elsewhere, and from its revision whether a change was missed. */
void hub_take_audience(hub *center, const run_audience *counted);

/* Keeps the run's viewers where its clock stood at `since_us`, until it changes or a moment has
 * passed. They would otherwise play past a pause while it is being stored. */
void hub_hold_run(hub *center, const char *run_id, int64_t since_us);

/* Closes every viewer with CLOSE_LEAVING. */
void hub_close_all(hub *center);

hub_statistics hub_get_statistics(const hub *center);

#endif
