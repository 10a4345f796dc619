/* The websocket side of the server: a thread of its own, fed sockets by the HTTP side.
 * Any thread may call these. */
#ifndef SERVER_STREAM_STREAM_H
#define SERVER_STREAM_STREAM_H

#include "server/hub/wishes.h"
#include "server/services.h"

typedef struct stream_server stream_server;

/* An upgrade request that the HTTP side has found valid. */
typedef struct {
    int socket;                /* a duplicate, which the stream server closes */
    char key[25];              /* Sec-WebSocket-Key */
    char run_id[RUN_ID_SIZE];  /* a run that exists, or empty */
    trace *own_trace;          /* with no run: a reference, which the stream server releases */
    playback_change own_clock; /* with no run: `position`, `speed` and `paused` from the query */
    bool all;                  /* mode=all */
    bool has_from;
    uint32_t from;
    char trace_id[TRACE_ID_SIZE]; /* the trace that the client holds, or empty */
    viewer_wishes wishes;
} stream_request;

typedef struct {
    uint64_t viewers, runs;                         /* now */
    uint64_t messages, bytes, snapshots, evictions; /* since the start */
    uint64_t snapshot_bytes;                        /* now */
} stream_statistics;

/* Borrows the services. */
stream_server *stream_start(const services *shared, problem *error);

/* Takes the request's socket and trace. False, taking neither, when full or stopping. */
bool stream_adopt(stream_server *server, const stream_request *request);

/* Call just before taking the time for a host's command. The run's viewers here then wait for it,
 * half a second at most, and so do not play past a pause while it is being stored. */
void stream_expect_command(stream_server *server, const char *run_id);

stream_statistics stream_get_statistics(stream_server *server);

/* Closes every viewer with 1001, waits a short while for that to be sent, and frees the server. */
void stream_stop(stream_server *server);

#endif
