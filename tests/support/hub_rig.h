/* A hub with a pretend clock, store and network around it, and real traces. Its clients check the
 * protocol's promise as they read. One thread. */
#ifndef TESTS_SUPPORT_HUB_RIG_H
#define TESTS_SUPPORT_HUB_RIG_H

#include "server/hub/hub.h"

enum { MS = 1000, RIG_CLIENTS = 1100, RIG_JOBS = 4096, RIG_RUNS = 2 };

typedef struct {
    char id[RUN_ID_SIZE];
    const char *spec; /* NULL if there is no such run */
    trace *steps;
    playback clock;
    uint32_t elsewhere, reported_here;
} rig_run;

typedef struct {
    viewer *who; /* NULL once it has left */
    bool wanted, evicted;
    bool stalled, ignores_pings, has_slow_link; /* for the test to set */
    bool is_lean;
    buffer on_the_way; /* a slow link buffers all that it is given */
    size_t carried, bytes;
    int close_code;
    buffer text;
    json_t *last;     /* the last message of each type */
    json_t *counts;   /* of each type */
    buffer types;     /* their first letters in order, with S for a snapshot's part */
    int64_t position; /* -1 without a state */
    uint32_t snapshots, next_part;
} rig_client;

typedef struct {
    settings flags;
    bool in_cluster;
    hub *center;
    int64_t now_us, due_us, exchange_us;
    rig_run runs[RIG_RUNS]; /* "a" and "b" */
    bool store_down;
    bool held[JOB_KINDS]; /* jobs of these kinds wait */
    bool refused[JOB_KINDS];
    uint32_t jobs_run[JOB_KINDS];
    hub_job *jobs[RIG_JOBS];
    size_t job_count;
    rig_client clients[RIG_CLIENTS];
    size_t client_count;
} rig;

/* For cmocka. Taking it down checks that the hub holds no run and no snapshot. */
int rig_set_up(void **fixture);
int rig_take_down(void **fixture);

/* Starts again with what `flags` and `in_cluster` now say, before any client has joined. */
void rig_restart(rig *test);

/* Stores a spec, paused at 0, and tells the hub. `spec_text` must be static. */
trace *rig_put(rig *test, rig_run *run, const char *spec_text);

/* Changes the stored clock, as of `ago_us`, and tells nobody. `change` is JSON. */
void rig_store_clock(rig *test, rig_run *run, const char *change, int64_t ago_us);

/* The same as of now, then tells the hub and settles. */
void rig_command(rig *test, rig_run *run, const char *change);

/* Neither settles. */
rig_client *rig_join(rig *test, viewer_request request);
void rig_send(rig_client *client, const char *text);
void rig_leave(rig_client *client);

/* Has a client read one piece, if it has been woken, even if it is stalled. */
void rig_read(rig_client *client);

/* Has a slow link bring that many more bytes. */
void rig_carry(rig_client *client, size_t bytes);

/* Runs jobs and has clients read until nothing is left to do at this time. */
void rig_settle(rig *test);

/* Moves time on, with a turn only when the hub has asked for one. */
void rig_wait(rig *test, int64_t duration_us);

/* A whole number or boolean in the last message of a type, or -1. */
int64_t rig_last(const rig_client *client, const char *type, const char *field);
int64_t rig_count(const rig_client *client, const char *type);

#endif
