/* Makes runs and changes them. Any thread, but calls wait for the store. */
#ifndef SERVER_RUNS_H
#define SERVER_RUNS_H

#include "server/cache.h"

enum { HOST_TOKEN_SIZE = 33 }; /* 128 bits in hex, and a NUL */

/* As store_get_run, for an id that a user gave. */
bool runs_load(store *database, const char *id, run_record *run, problem *error);

/* What a run shows, in the form that is stored. */
typedef struct {
    char *spec;
    char maze_id[MAZE_ID_SIZE];
    buffer new_maze; /* the document of a maze that came whole, or empty */
    uint64_t event_budget;
    trace *steps;
} run_content;

/* Takes over `steps`, which is the spec's trace under `event_budget`. */
run_content run_content_of(const spec *request, trace *steps, uint64_t event_budget);
void run_content_free(run_content *content); /* accepts one that is all zeros, and leaves it so */

/* Puts it in the record, which borrows from it, with a clock that plays from 0. */
void runs_set_content(run_record *run, const run_content *content);

/* Gives the record an id and a host, and stores it. Only a hash of the token is kept. */
bool runs_create(store *database, run_record *run, char token[HOST_TOKEN_SIZE], problem *error);

/* Both take the same time whichever bytes differ. */
bool runs_is_host(const run_record *run, const char *token);
bool secrets_match(const char *given, const char *secret);

#endif
