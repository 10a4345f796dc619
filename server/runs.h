/* Makes runs and changes them. Any thread, but calls wait for the store. */
#ifndef SERVER_RUNS_H
#define SERVER_RUNS_H

#include "server/library.h"

enum { HOST_TOKEN_SIZE = 33 }; /* 128 bits in hex, and a NUL */

/* Stores a maze, and gives its id. */
bool runs_store_maze(store *database, const maze *grid, char id[MAZE_ID_SIZE], problem *error);

/* As store_get_run, for an id that a user gave. */
bool runs_load(store *database, const char *id, run_record *run, problem *error);

/* Puts a spec in the record, with a clock that plays from 0, and stores the maze that it needs.
 * `steps` is its trace under `event_budget`. */
bool runs_set_spec(store *database, run_record *run, const spec *request, const trace *steps,
                   uint64_t event_budget, problem *error);

/* Gives the record an id and a host, and stores it. Only a hash of the token is kept. */
bool runs_create(store *database, run_record *run, char token[HOST_TOKEN_SIZE], problem *error);

/* Both take the same time whichever bytes differ. */
bool runs_is_host(const run_record *run, const char *token);
bool secrets_match(const char *given, const char *secret);

#endif
