#include "server/http/subject.h"

#include "common/base/memory.h"

#include <inttypes.h>
#include <string.h>

void subject_free(subject *about) {
    spec_free(&about->request);
    json_decref(about->members);
    search_log_free(about->log);
    run_record_free(&about->run);
    maze_release(about->grid);
    trace_release(about->steps);
    run_content_free(&about->content);
    about->members = NULL;
    about->log = NULL;
    about->grid = NULL;
    about->steps = NULL;
}

bool subject_may_work(subject *about, const limits *allowed, bool light) {
    return light || !allowed->on_trial ||
           problem_coded(about->error, CODE_OVER_LIMIT, "this is heavy work");
}

/* A heuristic looks at every goal, which the count of events does not show. */
bool subject_is_small(const subject *about) {
    const spec *request = &about->request;
    uint32_t goals = request->ends.goal_count;
    if (!goals && request->given) goals = request->given->goal_count;
    return goals <= LIGHT_GOALS && spec_cell_count(request) <= LIGHT_CELLS;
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

bool subject_may_parse(subject *about, const limits *allowed) {
    if (!subject_may_work(about, allowed, about->body->size <= SMALL_BYTES)) return false;
    uint64_t limit = about->flags->max_parsed_bytes;
    return !about->body->size || estimate_parsed_bytes(about->body) <= limit ||
           problem_set(about->error, PROBLEM_TOO_LARGE,
                       "the body has too many JSON values to parse in this server's %" PRIu64
                       " bytes; send a maze as rows of text, and a search as \"log\" text",
                       limit);
}

typedef bool spec_reader(spec *request, fields *query, const void *body, size_t size,
                         const limits *allowed, json_t **rest);

static bool read_with(spec_reader *read, subject *about, const limits *allowed, bool with_members) {
    const buffer *body = about->body;
    spec_free(&about->request);
    json_decref(about->members);
    about->members = NULL;
    /* A query takes no work to read, but even a small file can stand for a huge maze. */
    if (!subject_may_parse(about, allowed) ||
        !read(&about->request, about->query, body->data, body->size,
              body->size ? allowed : &about->flags->limits, with_members ? &about->members : NULL))
        return false;
    /* curl posts an empty body for a mistyped @file, which must not become a random maze. */
    if (about->request.is_unspecified && about->expects_body)
        return problem_set(about->error, PROBLEM_MALFORMED,
                           "the body is empty; send a file, or {} for a random maze");
    return fields_finish(about->query);
}

bool subject_read(subject *about, const limits *allowed, bool with_members) {
    return read_with(spec_read, about, allowed, with_members);
}

bool subject_read_maze(subject *about, const limits *allowed, bool with_members) {
    return read_with(spec_read_maze, about, allowed, with_members);
}

bool lacks_maze(const subject *about) {
    return spec_needs_maze(&about->request);
}

bool lacks_trace(const subject *about) {
    return !about->steps;
}

bool read_spec(subject *about, const limits *allowed) {
    return subject_read(about, allowed, false);
}

bool load_maze(subject *about, const limits *allowed) {
    (void)allowed;
    about->request.given = cache_maze(about->cache, about->request.maze_id, about->error);
    return about->request.given != NULL;
}

bool build_maze(subject *about, const limits *allowed) {
    if (!subject_may_work(about, allowed, subject_is_small(about))) return false;
    uint64_t budget = allowed->work;
    about->grid = spec_build_maze(&about->request, &budget, NULL, about->error);
    return about->grid != NULL;
}

bool read_run_spec(subject *about, const limits *allowed) {
    about->is_runs_spec = true;
    return subject_may_work(about, allowed, strlen(about->run.spec) <= SMALL_BYTES) &&
           cache_read_spec(&about->run, &about->request, about->error);
}

/* A maze's size does not tell, since some algorithms wander, so this tries it unrecorded. */
static bool is_light(const spec *request) {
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

bool build_trace(subject *about, const limits *allowed) {
    spec *request = &about->request;
    if (!about->is_runs_spec)
        about->steps = cache_find_trace(about->cache, request, allowed->trace_events);
    if (about->steps) return true;
    if (allowed->on_trial &&
        !subject_may_work(about, allowed, subject_is_small(about) && is_light(request)))
        return false;
    about->steps = about->is_runs_spec
                       ? cache_run_trace(about->cache, &about->run, request, about->error)
                       : cache_trace(about->cache, request, allowed->trace_events, about->error);
    return about->steps != NULL;
}
