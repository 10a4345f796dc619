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

/* The same for what is in memory already, or NULL. These never wait. */
maze *library_find_maze(library *cache, const char *id);
trace *library_find_trace(library *cache, const spec *request, uint64_t event_budget);
trace *library_find_run_trace(library *cache, const run_record *run);

/* Whether a stream with no run may go on holding this trace. Anyone can open those, so together
 * they get only part of the cache. */
bool library_lend_trace(library *cache, const trace *steps, problem *error);

/* A run's spec, which the caller frees either way. */
bool library_read_spec(const run_record *run, spec *request, problem *error);
/* What a run stores for a spec; the caller frees it. */
char *library_spec_text(const spec *request);

typedef struct {
    uint64_t bytes, entries;                              /* now */
    uint64_t hits, traces_built, mazes_loaded, evictions; /* since the start */
} library_statistics;

library_statistics library_get_statistics(library *cache);

#endif
