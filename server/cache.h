/* Keeps decoded mazes and built traces in memory, within the cache limit. Any thread, but every
 * call may wait for the store or the engine, so never the websocket thread. */
#ifndef SERVER_CACHE_H
#define SERVER_CACHE_H

#include "common/trace/trace.h"
#include "server/budget.h"
#include "server/settings.h"
#include "server/store/store.h"

typedef struct server_cache server_cache;

/* Borrows them all. */
server_cache *cache_new(const settings *flags, store *database, budget *work_memory);
void cache_free(server_cache *cache);

/* Each returns a reference that the caller releases. Callers who ask for the same trace at once
 * share one computation. A trace counts against the limit for as long as anyone holds it. */
maze *cache_maze(server_cache *cache, const char *id, problem *error);
trace *cache_trace(server_cache *cache, spec *request, uint64_t event_budget, problem *error);
/* `request` is from cache_read_spec. With NULL this waits for the memory that the work needs, which
 * otherwise is the caller's business. */
trace *cache_run_trace(server_cache *cache, const run_record *run, spec *request, problem *error);

/* The same for what is in memory already, or NULL. These never wait. */
maze *cache_find_maze(server_cache *cache, const char *id);
trace *cache_find_trace(server_cache *cache, const spec *request, uint64_t event_budget);
trace *cache_find_run_trace(server_cache *cache, const run_record *run);

/* Counts a cached maze again, since a search may have left tables on it. Never waits. */
void cache_measure_maze(server_cache *cache, const char *id);

/* The most memory that building a trace under this budget can take, beside its spec's footprint. */
uint64_t cache_trace_footprint(const server_cache *cache, uint64_t event_budget);

/* Whether a loaded spec takes fewer events than that. Tries it, unrecorded. */
bool spec_ends_within(const spec *request, uint64_t events);

/* Whether a stream with no run may go on holding this trace. Anyone can open those, so together
 * they get only part of the cache. */
bool cache_lend_trace(server_cache *cache, const trace *steps, problem *error);

/* A run's spec, which the caller frees either way. */
bool cache_read_spec(const run_record *run, spec *request, problem *error);
/* What a run stores for a spec; the caller frees it. */
char *cache_spec_text(const spec *request);

typedef struct {
    uint64_t bytes, entries;                              /* now */
    uint64_t hits, traces_built, mazes_loaded, evictions; /* since the start */
} cache_statistics;

cache_statistics cache_get_statistics(server_cache *cache);

#endif
