/* Mazes and runs, on SQLite or PostgreSQL. What a call acknowledges is on disk.
 *
 * Any thread, but calls block (for a few seconds at most), so never the websocket thread. Failures
 * are PROBLEM_NOT_FOUND, PROBLEM_CONFLICT, PROBLEM_STORE_FULL or PROBLEM_UNAVAILABLE; or
 * PROBLEM_INTERNAL where the data is damaged. */
#ifndef SERVER_STORE_STORE_H
#define SERVER_STORE_STORE_H

#include "common/base/buffer.h"
#include "common/maze/maze.h"
#include "server/playback.h"

enum { RUN_ID_SIZE = 23, TOKEN_HASH_SIZE = 32, MAX_CAPTION_BYTES = 2000 };

typedef struct store store;

typedef struct {
    char id[RUN_ID_SIZE];
    uint8_t token_hash[TOKEN_HASH_SIZE];
    char *spec;                 /* JSON from spec_to_json; owned: see run_record_free */
    char maze_id[MAZE_ID_SIZE]; /* the stored maze that the spec needs, or empty */
    const buffer *new_maze;     /* optional, borrowed: its document, to store with the run */
    uint64_t event_budget;
    playback clock;  /* the store converts the anchor between its own clock and the process's */
    bool is_swapped; /* it has been given new content, which closes its open round when stored */
    uint32_t slide;  /* of its talk, from 1; or 0 */
    char caption[MAX_CAPTION_BYTES + 1];
} run_record;

/* `location` is a file, or a postgres:// or postgresql:// URL. Creates or migrates the schema, and
 * refuses a newer one untouched. Past `max_bytes` nothing new is taken, but clocks still change. */
store *store_open(const char *location, uint64_t max_bytes, problem *error);
void store_close(store *database);

/* Whether other servers may use it too. */
bool store_is_shared(const store *database);

/* Whether it can be reached now. */
bool store_ping(store *database, problem *error);

typedef struct {
    uint64_t bytes; /* as of this server's last write or ping */
    uint64_t failed_writes;
} store_statistics;

/* Never waits. */
store_statistics store_get_statistics(const store *database);

/* `document` is the maze's JSON. Storing an id again succeeds. */
bool store_put_maze(store *database, const char *id, const buffer *document, problem *error);
/* Appends the document to `out`. */
bool store_get_maze(store *database, const char *id, buffer *out, problem *error);
/* What it counts against the size limit: a little more than its document's length. */
bool store_measure_maze(store *database, const char *id, uint64_t *bytes, problem *error);

/* Stores it at revision 1, and sets that in `run`. */
bool store_create_run(store *database, run_record *run, problem *error);
bool store_get_run(store *database, const char *id, run_record *run, problem *error);

/* Writes all but the token if the stored revision is still that of `run`, and
 * raises both by one. Otherwise PROBLEM_CONFLICT: read it again. */
bool store_update_run(store *database, run_record *run, problem *error);
/* Its maze stays, since others may have stored the same. */
bool store_delete_run(store *database, const char *id, problem *error);
void run_record_free(run_record *run);

/* Called on any thread after a run changes, here or on another server. It must not block. A NULL
 * id means that notices may have been missed, so any run may have changed. */
typedef void store_listener(void *context, const char *run_id);

/* Sets the one listener, or removes it with NULL; the old one is not running when this returns. */
void store_listen(store *database, store_listener *listener, void *context);

typedef struct {
    char run_id[RUN_ID_SIZE];
    uint32_t here;      /* in: viewers on this server */
    uint32_t elsewhere; /* out: viewers on the other servers */
    uint64_t revision;  /* out: the run's revision, or 0 if it is gone */
} run_audience;

/* Call about once a second with every run that is watched here; runs left out count as 0. The
 * counts of a server that stops calling lapse after a few seconds. */
bool store_exchange_audiences(store *database, run_audience *runs, size_t count, problem *error);

/* Deletes the runs not changed for that long, and the mazes as old that no run needs. */
bool store_expire(store *database, uint64_t age_seconds, problem *error);

#endif
