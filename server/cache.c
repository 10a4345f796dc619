#include "server/cache.h"

#include "common/base/memory.h"
#include "common/formats/format.h"
#include "server/footprint.h"
#include "server/lru.h"

#include <inttypes.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>

struct server_cache {
    const settings *flags;
    store *database;
    budget *work_memory;
    lru *values;
    atomic_uint_least64_t traces_built, mazes_loaded;
};

/* What is stored was within the limits once. Lowering them must not break its link. */
static limits limits_for_stored(void) {
    limits allowed = LIMITS_DEFAULT;
    allowed.cells = allowed.trace_cells = MAZE_MAX_CELLS;
    return allowed;
}

server_cache *cache_new(const settings *flags, store *database, budget *work_memory) {
    server_cache *cache = xcalloc(1, sizeof *cache);
    cache->flags = flags;
    cache->database = database;
    cache->work_memory = work_memory;
    cache->values = lru_new(flags->max_cache_bytes);
    return cache;
}

void cache_free(server_cache *cache) {
    lru_free(cache->values);
    free(cache);
}

cache_statistics cache_get_statistics(server_cache *cache) {
    lru_statistics figures = lru_get_statistics(cache->values);
    return (cache_statistics){.bytes = figures.bytes,
                              .entries = figures.entries,
                              .hits = figures.hits,
                              .traces_built = cache->traces_built,
                              .mazes_loaded = cache->mazes_loaded,
                              .evictions = figures.evictions};
}

/* A maze has no budget, so its key is no trace's. */
static lru_key key_of(const char *text, uint64_t event_budget) {
    lru_key key;
    SHA256((const unsigned char *)text, strlen(text), key.bytes);
    memcpy(key.bytes, &event_budget, sizeof event_budget);
    return key;
}

static void retain_maze(void *grid) {
    maze_retain(grid);
}

static void release_maze(void *grid) {
    maze_release(grid);
}

static bool maze_is_shared(void *grid) {
    return ((maze *)grid)->references > 1;
}

static size_t bytes_of_maze(void *grid) {
    return maze_bytes(grid);
}

static const lru_kind maze_kind = {retain_maze, release_maze, maze_is_shared, bytes_of_maze, true};

typedef struct {
    server_cache *cache;
    const char *id;
} maze_order;

static void *load_maze(void *context, problem *error) {
    const maze_order *order = context;
    const settings *flags = order->cache->flags;
    uint64_t bytes;
    if (!store_measure_maze(order->cache->database, order->id, &bytes, error) ||
        !footprint_check(flags, bytes, "loading this maze", error))
        return NULL;
    limits allowed = limits_for_stored();
    allowed.cells = LESSER(allowed.cells, (flags->max_work_bytes - bytes) / BYTES_PER_LOADED_CELL);
    buffer document = {0};
    maze *grid = NULL;
    if (store_get_maze(order->cache->database, order->id, &document, error))
        grid = format_read(document.data, document.size, "json", &allowed, error);
    buffer_free(&document);
    if (grid) order->cache->mazes_loaded++;
    return grid;
}

maze *cache_maze(server_cache *cache, const char *id, problem *error) {
    lru_key key = key_of(id, 0);
    return lru_get(cache->values, &key, &maze_kind, load_maze, &(maze_order){cache, id}, error);
}

maze *cache_find_maze(server_cache *cache, const char *id) {
    lru_key key = key_of(id, 0);
    return lru_find(cache->values, &key);
}

void cache_measure_maze(server_cache *cache, const char *id) {
    lru_key key = key_of(id, 0);
    lru_measure_again(cache->values, &key);
}

static void retain_trace(void *steps) {
    trace_retain(steps);
}

static void release_trace(void *steps) {
    trace_release(steps);
}

static bool trace_is_shared(void *steps) {
    return ((trace *)steps)->references > 1;
}

static size_t bytes_of_trace(void *steps) {
    return ((trace *)steps)->bytes;
}

static const lru_kind trace_kind = {retain_trace, release_trace, trace_is_shared, bytes_of_trace,
                                    false};

bool spec_ends_within(const spec *request, uint64_t events) {
    problem cause;
    maze *grid = spec_build_maze(request, &events, NULL, &cause);
    if (!grid) return cause.code != CODE_OVER_LIMIT;
    bool within = true;
    for (uint32_t i = 0; within && i < request->entrants.count; i++) {
        solution result = entrant_run(&request->entrants.all[i], grid, events, NULL, NULL);
        within = result.status != SOLVE_GAVE_UP && result.work < events;
        if (within) events -= result.work;
        solution_free(&result);
    }
    maze_release(grid);
    return within;
}

/* A run keeps its budget, and that may be from a server with more memory. */
static uint64_t affordable_events(const settings *flags) {
    return GREATER(flags->limits.trace_events, flags->max_work_bytes / 2 / BYTES_PER_EVENT);
}

uint64_t cache_trace_footprint(const server_cache *cache, uint64_t event_budget) {
    return LESSER(event_budget, affordable_events(cache->flags)) * BYTES_PER_EVENT;
}

static bool check_affordable(const settings *flags, const spec *request, uint64_t event_budget,
                             problem *error) {
    uint64_t events = affordable_events(flags);
    if (!footprint_check(flags, footprint_of_spec(request, 1, 0), "this maze", error)) return false;
    return event_budget <= events || spec_ends_within(request, events) ||
           problem_coded(error, CODE_OVER_LIMIT,
                         "this run has more than the %" PRIu64
                         " events that fit in this server's --memory",
                         events);
}

typedef struct {
    server_cache *cache;
    const spec *request;
    limits allowed;
} trace_order;

static void *build_trace(void *context, problem *error) {
    const trace_order *order = context;
    if (!check_affordable(order->cache->flags, order->request, order->allowed.trace_events, error))
        return NULL;
    trace *steps = trace_build(order->request, &order->allowed, error);
    if (steps) order->cache->traces_built++;
    return steps;
}

char *cache_spec_text(const spec *request) {
    json_t *envelope = spec_to_json(request, true);
    /* At full precision, so that every server builds from exactly these numbers. */
    char *text = json_dumps(envelope, JSON_COMPACT);
    json_decref(envelope);
    return text;
}

bool cache_read_spec(const run_record *run, spec *request, problem *error) {
    *request = (spec){0};
    json_t *envelope = json_loads(run->spec, 0, NULL);
    if (!envelope) return problem_set(error, PROBLEM_INTERNAL, "the stored run is damaged");
    limits allowed = limits_for_stored();
    bool read = spec_from_json(request, envelope, &allowed, error);
    json_decref(envelope);
    return read;
}

static lru_key key_of_spec(const spec *request, uint64_t event_budget) {
    char *text = cache_spec_text(request);
    lru_key key = key_of(text, event_budget);
    free(text);
    return key;
}

trace *cache_trace(server_cache *cache, spec *request, uint64_t event_budget, problem *error) {
    trace_order order = {cache, request, cache->flags->limits};
    order.allowed.trace_events = event_budget;
    lru_key key = key_of_spec(request, event_budget);
    return lru_get(cache->values, &key, &trace_kind, build_trace, &order, error);
}

static trace *trace_of_run(server_cache *cache, const run_record *run, const spec *request,
                           problem *error) {
    trace_order order = {cache, request, limits_for_stored()};
    order.allowed.trace_events = run->event_budget;
    lru_key key = key_of(run->spec, run->event_budget);
    return lru_get(cache->values, &key, &trace_kind, build_trace, &order, error);
}

/* The memory is taken before the cache's entry, for which others may wait while they hold some. */
static trace *rebuild_run(server_cache *cache, const run_record *run, problem *error) {
    uint64_t share = 0, size = strlen(run->spec);
    uint64_t most = cache_trace_footprint(cache, run->event_budget) + size * BYTES_PER_LOG_BYTE +
                    footprint_of_json(run->spec, size);
    budget_set_share(cache->work_memory, &share,
                     most + cache->flags->limits.cells * BYTES_PER_CELL);
    spec request;
    bool loaded = cache_read_spec(run, &request, error);
    if (loaded && spec_needs_maze(&request))
        loaded = (request.given = cache_maze(cache, request.maze_id, error));
    trace *steps = loaded ? trace_of_run(cache, run, &request, error) : NULL;
    spec_free(&request);
    budget_set_share(cache->work_memory, &share, 0);
    return steps;
}

trace *cache_run_trace(server_cache *cache, const run_record *run, spec *request, problem *error) {
    return request ? trace_of_run(cache, run, request, error) : rebuild_run(cache, run, error);
}

trace *cache_find_trace(server_cache *cache, const spec *request, uint64_t event_budget) {
    lru_key key = key_of_spec(request, event_budget);
    return lru_find(cache->values, &key);
}

trace *cache_find_run_trace(server_cache *cache, const run_record *run) {
    lru_key key = key_of(run->spec, run->event_budget);
    return lru_find(cache->values, &key);
}

/* With the default limits, three eighths hold the largest trace. That much is always left for runs,
 * and a further quarter is kept for the small traces of a hall that opens the front page. */
bool cache_lend_trace(server_cache *cache, const trace *steps, problem *error) {
    uint64_t whole = cache->flags->max_cache_bytes;
    bool small = steps->bytes <= GREATER(whole / 1024, LESSER(whole / 256, 1 << 20));
    uint64_t share = whole / 8 * (small ? 5 : 3);
    if (steps->bytes > share)
        return problem_set(error, PROBLEM_INVALID,
                           "this trace takes %zu bytes, and a stream with no run may hold %" PRIu64
                           "; make a run, or use a smaller maze or fewer solvers",
                           steps->bytes, share);
    return lru_lend(cache->values, steps, share) ||
           problem_set(error, PROBLEM_UNAVAILABLE,
                       "streams with no run hold their whole share of the server's cache; try "
                       "again later, make a run, or use a smaller maze");
}
