/* Keeps decoded mazes and built traces in memory, within the cache limit. Any thread, but every
 * call may wait for the store or the engine, so never the websocket thread. */
#ifndef SERVER_LIBRARY_H
#define SERVER_LIBRARY_H

#include "common/trace/trace.h"
#include "server/settings.h"
#include "server/store/store.h"

typedef struct library library;

/* Borrows both. */
library *library_new(const settings *flags, store *database);
void library_free(library *cache);

/* Each returns a reference that the caller releases. Callers who ask for the same trace at once
 * share one computation. A trace counts against the limit for as long as anyone holds it. */
maze *library_maze(library *cache, const char *id, problem *error);
trace *library_trace(library *cache, spec *request, uint64_t event_budget, problem *error);
trace *library_run_trace(library *cache, const run_record *run, problem *error);

#endif
