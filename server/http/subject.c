#include "server/http/subject.h"

#include "common/base/memory.h"
#include "server/footprint.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void subject_free(subject *about) {
    if (about->request.maze_id[0]) cache_measure_maze(about->cache, about->request.maze_id);
    spec_free(&about->request);
    subject_drop_members(about);
    pairs_free(&about->pairs);
    search_log_free(about->log);
    run_record_free(&about->run);
    maze_release(about->grid);
    trace_release(about->steps);
    run_content_free(&about->content);
    round_record_free(&about->round);
    entry_list_free(&about->entries);
    free(about->caption);
    about->caption = NULL;
    about->log = NULL;
    about->grid = NULL;
    about->steps = NULL;
}

static uint64_t bytes_of_own(const maze *grid) {
    return grid && grid->references == 1 ? maze_bytes(grid) : 0;
}

static uint64_t spec_size(const subject *about) {
    return about->run.spec ? strlen(about->run.spec) : 0;
}

static uint64_t bytes_of_logs(const subject *about) {
    bool has_logs = about->log;
    for (uint32_t i = 0; i < about->request.entrants.count; i++)
        has_logs |= about->request.entrants.all[i].kind->is_recording;
    return has_logs ? (about->body->size + spec_size(about)) * BYTES_PER_LOG_BYTE : 0;
}

uint64_t run_answer_bytes(const trace *steps) {
    uint64_t bytes = strlen(steps->description);
    for (uint32_t i = 0; i < steps->lane_count; i++)
        bytes += steps->lanes[i].result.path_length;
    return bytes;
}

/* The answer to a write cannot be refused, so it is counted beforehand. */
static uint64_t bytes_of_content(const run_content *content) {
    return content->new_maze.size +
           (content->steps ? strlen(content->spec) + run_answer_bytes(content->steps) : 0);
}

static uint64_t bytes_of_entries(const entry_list *entries) {
    size_t trail = entries->count && entries->all->trail ? strlen(entries->all->trail) : 0;
    return entries->count * (sizeof *entries->all + trail);
}

static uint64_t bytes_beside_mazes(const subject *about) {
    return bytes_of_entries(&about->entries) + bytes_of_logs(about) + spec_size(about) +
           bytes_of_content(&about->content) + (about->members ? about->parsed_bytes : 0) +
           (about->pairs.count ? 4 * about->body->size : 0);
}

uint64_t subject_bytes(const subject *about) {
    return bytes_of_own(about->request.given) + bytes_of_own(about->grid) +
           bytes_beside_mazes(about);
}

bool subject_is_loaded(const subject *about) {
    return about->is_read && !lacks_maze(about);
}

uint64_t subject_footprint(const subject *about) {
    const settings *flags = about->flags;
    if (subject_is_loaded(about))
        return footprint_of_spec(&about->request, GREATER(about->pairs.count, 1),
                                 flags->limits.work) +
               bytes_beside_mazes(about);
    return flags->limits.cells * BYTES_PER_CELL + flags->max_parsed_bytes +
           (about->body->size + spec_size(about)) * BYTES_PER_LOG_BYTE;
}

uint64_t document_footprint(const subject *about) {
    return about->stored_bytes * BYTES_PER_LOADED_CELL;
}

uint64_t image_footprint(const subject *about) {
    const char *type = about->as_posthoc ? "" : about->writing.media_type;
    return strstr(type, "image/") || strstr(type, "pdf")
               ? about->flags->limits.pixels * BYTES_PER_PIXEL
               : 0;
}

/* It chooses the sizes of its own mazes. */
uint64_t book_footprint(const subject *about) {
    return about->flags->limits.cells * BYTES_PER_CELL;
}

uint64_t trace_footprint(const subject *about) {
    return cache_trace_footprint(about->cache, about->is_runs_spec
                                                   ? about->run.event_budget
                                                   : about->flags->limits.trace_events);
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

bool subject_may_parse(subject *about, const limits *allowed) {
    if (!subject_may_work(about, allowed, about->body->size <= SMALL_BYTES)) return false;
    uint64_t limit = about->flags->max_parsed_bytes;
    about->parsed_bytes = footprint_of_json(about->body->data, about->body->size);
    return about->parsed_bytes <= limit ||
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
    subject_drop_members(about);
    /* A query takes no work to read, but even a small file can stand for a huge maze. */
    if (!subject_may_parse(about, allowed) ||
        !read(&about->request, about->query, body->data, body->size,
              body->size ? allowed : &about->flags->limits, with_members ? &about->members : NULL))
        return false;
    /* curl posts an empty body for a mistyped @file, which must not become a random maze. */
    if (about->request.is_unspecified && about->expects_body)
        return problem_set(about->error, PROBLEM_MALFORMED,
                           "the body is empty; send a file, or {} for a random maze");
    return about->is_read = fields_finish(about->query);
}

void subject_drop_members(subject *about) {
    json_decref(about->members);
    about->members = NULL;
    about->if_trace = NULL;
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

uint64_t subject_work(const subject *about, const limits *allowed) {
    enum { WORK_PER_FLOODED_CELL = 4 };
    const export_options *file = &about->writing;
    /* A file may hold the distances of its loot. */
    uint64_t floods = about->with_stats + file->stats + file->solution + (file->format != NULL);
    return allowed->work - LESSER(floods * spec_cell_count(&about->request) * WORK_PER_FLOODED_CELL,
                                  allowed->work / 2);
}

bool build_maze(subject *about, const limits *allowed) {
    if (!subject_may_work(about, allowed, subject_is_small(about))) return false;
    uint64_t work = subject_work(about, allowed);
    about->grid = spec_build_maze(&about->request, &work, NULL, about->error);
    return about->grid != NULL;
}

bool read_run_spec(subject *about, const limits *allowed) {
    about->is_runs_spec = true;
    return about->is_read =
               subject_may_work(about, allowed, strlen(about->run.spec) <= SMALL_BYTES) &&
               cache_read_spec(&about->run, &about->request, about->error);
}

bool build_trace(subject *about, const limits *allowed) {
    spec *request = &about->request;
    if (!about->is_runs_spec)
        about->steps = cache_find_trace(about->cache, request, allowed->trace_events);
    if (about->steps) return true;
    if (allowed->on_trial &&
        !subject_may_work(about, allowed,
                          subject_is_small(about) && spec_ends_within(request, LIGHT_WORK)))
        return false;
    about->steps = about->is_runs_spec
                       ? cache_run_trace(about->cache, &about->run, request, about->error)
                       : cache_trace(about->cache, request, allowed->trace_events, about->error);
    return about->steps != NULL;
}
