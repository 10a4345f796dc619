#include "server/http/subject.h"

#include "common/base/memory.h"
#include "server/runs.h"

#include <inttypes.h>
#include <string.h>

limits subject_limits(const exchange *call) {
    limits allowed = call->server->flags->limits;
    if (call->place == ON_HEAVY) return allowed;
    allowed.cells = LESSER(allowed.cells, LIGHT_CELLS);
    allowed.pixels = LESSER(allowed.pixels, LIGHT_PIXELS);
    allowed.work = LESSER(allowed.work, LIGHT_WORK);
    return allowed;
}

bool subject_failed(exchange *call) {
    if (call->error.code == CODE_OVER_LIMIT) exchange_needs_heavy(call);
    return false;
}

/* What jansson allocates for an object, an array, a member and a value. Three bytes of JSON can
 * take over two hundred, so the size of a body does not bound its memory. */
static uint64_t estimate_parsed_bytes(const buffer *body) {
    static const uint8_t weights[256] = {['{'] = 224, ['['] = 128, [':'] = 80, [','] = 40};
    if (!memchr(body->data, '{', body->size) && !memchr(body->data, '[', body->size)) return 0;
    uint64_t bytes = 0;
    for (size_t i = 0; i < body->size; i++)
        bytes += weights[(unsigned char)body->data[i]];
    return bytes;
}

bool subject_may_parse(exchange *call) {
    if (call->body.size > SMALL_BYTES && !exchange_needs_heavy(call)) return false;
    uint64_t limit = call->server->flags->max_parsed_bytes;
    return !call->body.size || estimate_parsed_bytes(&call->body) <= limit ||
           problem_set(&call->error, PROBLEM_TOO_LARGE,
                       "the body has too many JSON values to parse in this server's %" PRIu64
                       " bytes; send a maze as rows of text, and a search as \"log\" text",
                       limit);
}

typedef bool spec_reader(spec *request, fields *query, const void *body, size_t size,
                         const limits *allowed, json_t **rest);

/* curl posts an empty body for a mistyped @file, which must not become a random maze. */
static bool lacks_body(const exchange *call, const spec *request) {
    if (!request->is_unspecified || strcmp(call->route->method, "POST") != 0) return false;
    return !(call->route->traits & ROUTE_BARE_POST) || exchange_header(call, "Content-Type");
}

static bool read_with(spec_reader *reader, exchange *call, spec *request, json_t **rest) {
    *request = (spec){0};
    if (!call->body.size)
        return reader(request, &call->query, NULL, 0, &call->server->flags->limits, rest) &&
               (!lacks_body(call, request) ||
                problem_set(&call->error, PROBLEM_MALFORMED,
                            "the body is empty; send a file, or {} for a random maze"));
    if (!subject_may_parse(call)) return false;
    /* Even a small file can stand for a huge maze. */
    limits allowed = subject_limits(call);
    return reader(request, &call->query, call->body.data, call->body.size, &allowed, rest) ||
           subject_failed(call);
}

bool subject_read(exchange *call, spec *request, json_t **rest) {
    return read_with(spec_read, call, request, rest);
}

bool subject_read_maze(exchange *call, spec *request, json_t **rest) {
    return read_with(spec_read_maze, call, request, rest);
}

static bool may_load(exchange *call, const char *id) {
    if (call->place == ON_HEAVY) return true;
    uint64_t bytes;
    return exchange_needs_worker(call) &&
           store_measure_maze(call->server->database, id, &bytes, &call->error) &&
           (bytes <= SMALL_BYTES || exchange_needs_heavy(call));
}

maze *subject_stored_maze(exchange *call, const char *id) {
    size_t length = strspn(id, "0123456789abcdef");
    if (length != MAZE_ID_SIZE - 1 || id[length]) {
        problem_set(&call->error, PROBLEM_NOT_FOUND,
                    "there is no maze \"%.60s\"; a maze's id has %d hex digits", id,
                    MAZE_ID_SIZE - 1);
        return NULL;
    }
    maze *grid = cache_find_maze(call->server->cache, id);
    if (!grid && may_load(call, id)) grid = cache_maze(call->server->cache, id, &call->error);
    return grid;
}

bool subject_load(exchange *call, spec *request) {
    if (!spec_needs_maze(request)) return true;
    request->given = subject_stored_maze(call, request->maze_id);
    return request->given != NULL;
}

/* A heuristic looks at every goal, which the count of events does not show. */
bool subject_is_small(const spec *request) {
    uint32_t goals = request->ends.goal_count;
    if (!goals && request->given) goals = request->given->goal_count;
    return goals <= LIGHT_GOALS && spec_cell_count(request) <= LIGHT_CELLS;
}

maze *subject_maze(exchange *call, spec *request) {
    if (!subject_load(call, request)) return NULL;
    if (!subject_is_small(request) && !exchange_needs_heavy(call)) return NULL;
    uint64_t budget = subject_limits(call).work;
    maze *grid = spec_build_maze(request, &budget, NULL, &call->error);
    if (!grid) subject_failed(call);
    return grid;
}

/* A maze's size does not tell, since some algorithms wander, so this tries it unrecorded. */
static bool is_light(const spec *request) {
    if (!subject_is_small(request)) return false;
    problem cause;
    uint64_t budget = LIGHT_WORK;
    maze *grid = spec_build_maze(request, &budget, NULL, &cause);
    if (!grid) return cause.code != CODE_OVER_LIMIT;
    bool light = true;
    for (uint32_t i = 0; light && i < request->entrants.count; i++) {
        solution result = entrant_run(&request->entrants.all[i], grid, budget, NULL, NULL);
        light = result.status != SOLVE_GAVE_UP && result.work < budget;
        if (light) budget -= result.work;
        solution_free(&result);
    }
    maze_release(grid);
    return light;
}

static bool may_build(exchange *call, spec *request) {
    return call->place == ON_HEAVY ||
           (subject_load(call, request) && (is_light(request) || exchange_needs_heavy(call)));
}

trace *subject_trace(exchange *call, spec *request) {
    server_cache *cache = call->server->cache;
    uint64_t budget = call->server->flags->limits.trace_events;
    trace *steps = cache_find_trace(cache, request, budget);
    if (steps || !may_build(call, request)) return steps;
    return cache_trace(cache, request, budget, &call->error);
}

trace *subject_run_trace(exchange *call, const run_record *run) {
    server_cache *cache = call->server->cache;
    trace *steps = cache_find_run_trace(cache, run);
    if (steps) return steps;
    if (call->place != ON_HEAVY) {
        spec request = {0};
        bool here = strlen(run->spec) > SMALL_BYTES
                        ? exchange_needs_heavy(call)
                        : cache_read_spec(run, &request, &call->error) && may_build(call, &request);
        spec_free(&request);
        if (!here) return NULL;
    }
    return cache_run_trace(cache, run, &call->error);
}

trace *subject_named_trace(exchange *call) {
    run_record run;
    if (!runs_load(call->server->database, call->argument, &run, &call->error)) return NULL;
    trace *steps = subject_run_trace(call, &run);
    run_record_free(&run);
    return steps;
}
