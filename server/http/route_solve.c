/* Searches, which store nothing. */
#include "common/api/compare.h"
#include "common/api/documents.h"
#include "common/check/check.h"
#include "server/http/routes.h"
#include "server/http/subject.h"

#include <string.h>

/* A thread keeps a search's tables between requests, unless they would be large. */
enum { MAX_REMEMBERED_CELLS = 1024 * 1024 };

static solver_memory *memory_for(exchange *call, const spec *request) {
    if (spec_cell_count(request) > MAX_REMEMBERED_CELLS) return NULL;
    solver_memory *memory = pthread_getspecific(call->server->solver_memory);
    if (!memory) pthread_setspecific(call->server->solver_memory, memory = solver_memory_new());
    return memory;
}

static bool some_solver_gave_up(const buffer *answer) {
    static const char status[] = "\"status\":\"gave_up\"";
    return memmem(answer->data, answer->size, status, strlen(status)) != NULL;
}

/* A small maze is first tried on the connection's thread under a small budget, because handing it
 * to a worker and back costs as much as solving it. */
static bool solve_spec(exchange *call, spec *request, bool with_stats) {
    if (!subject_load(call, request)) return false;
    if (!subject_is_small(request) && !exchange_needs_heavy(call)) return false;
    limits allowed = subject_limits(call);
    if (!document_solve(request, with_stats, &allowed, memory_for(call, request), &call->out,
                        &call->error))
        return subject_failed(call);
    return call->place == ON_HEAVY || !some_solver_gave_up(&call->out) ||
           exchange_needs_heavy(call);
}

bool solve(exchange *call) {
    spec request;
    bool with_stats = false;
    fields_bool(&call->query, "stats", &with_stats);
    bool solved = subject_read(call, &request, NULL) && fields_finish(&call->query) &&
                  solve_spec(call, &request, with_stats);
    spec_free(&request);
    return solved;
}

bool get_comparison(exchange *call) {
    json_t *table = compare_run(&call->query, &call->server->flags->limits, NULL, NULL);
    return table && exchange_answer(call, table);
}

static bool names_one_maze(exchange *call, const spec *request) {
    return !spec_is_random(request) ||
           problem_set(&call->error, PROBLEM_INVALID,
                       "check needs the maze that was searched: give maze as a whole maze, an id, "
                       "or a recipe with its seed");
}

static bool check_log(exchange *call, spec *request, json_t *members) {
    if (!members)
        return problem_set(&call->error, PROBLEM_INVALID,
                           "the body must be a JSON object with maze, algorithm, and either "
                           "expanded and path, or log");
    fields from = fields_of(members, "field", &call->error);
    search_log *log = search_log_read(&from, &call->server->flags->limits);
    maze *grid = log && fields_finish(&from) && names_one_maze(call, request)
                     ? subject_maze(call, request)
                     : NULL;
    bool checked = grid && exchange_answer(call, check_search(grid, log));
    maze_release(grid);
    search_log_free(log);
    return checked;
}

bool post_check(exchange *call) {
    if (!call->body.size)
        return problem_set(&call->error, PROBLEM_MALFORMED,
                           "the body is empty; send a JSON object with maze, algorithm and a log");
    spec request;
    json_t *members = NULL;
    bool checked = subject_read_maze(call, &request, &members) && fields_finish(&call->query) &&
                   check_log(call, &request, members);
    json_decref(members);
    spec_free(&request);
    return checked;
}
