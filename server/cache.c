#include "server/cache.h"

#include "common/base/memory.h"
#include "common/formats/format.h"
#include "server/lru.h"

#include <inttypes.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>

struct server_cache {
    const settings *flags;
    store *database;
    lru *values;
    atomic_uint_least64_t traces_built, mazes_loaded;
};

/* What is stored was within the limits once. Lowering them must not break its link. */
static limits limits_for_stored(void) {
    limits allowed = LIMITS_DEFAULT;
    allowed.cells = allowed.trace_cells = MAZE_MAX_CELLS;
    return allowed;
}

server_cache *cache_new(const settings *flags, store *database) {
    server_cache *cache = xcalloc(1, sizeof *cache);
    cache->flags = flags;
    cache->database = database;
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
    limits allowed = limits_for_stored();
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

typedef struct {
    server_cache *cache;
    spec *request; /* or NULL, for that of `run` */
    const run_record *run;
    limits allowed;
} trace_order;

static trace *build_from(const trace_order *order, spec *request, problem *error) {
    if (spec_needs_maze(request)) {
        request->given = cache_maze(order->cache, request->maze_id, error);
        if (!request->given) return NULL;
    }
    trace *steps = trace_build(request, &order->allowed, error);
    if (steps) order->cache->traces_built++;
    return steps;
}

static void *build_trace(void *context, problem *error) {
    const trace_order *order = context;
    if (order->request) return build_from(order, order->request, error);
    spec request;
    trace *steps =
        cache_read_spec(order->run, &request, error) ? build_from(order, &request, error) : NULL;
    spec_free(&request);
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
    trace_order order = {cache, request, NULL, cache->flags->limits};
    order.allowed.trace_events = event_budget;
    lru_key key = key_of_spec(request, event_budget);
    return lru_get(cache->values, &key, &trace_kind, build_trace, &order, error);
}

trace *cache_run_trace(server_cache *cache, const run_record *run, spec *request, problem *error) {
    trace_order order = {cache, request, run, limits_for_stored()};
    order.allowed.trace_events = run->event_budget;
    lru_key key = key_of(run->spec, run->event_budget);
    return lru_get(cache->values, &key, &trace_kind, build_trace, &order, error);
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
    bool small = steps->bytes <= whole / 1024;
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
