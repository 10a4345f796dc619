/* Searches, which store nothing. */
#include "common/api/compare.h"
#include "common/api/documents.h"
#include "common/base/memory.h"
#include "common/check/check.h"
#include "server/http/routes.h"

/* A thread keeps a search's tables between requests, unless they would be large. */
static pthread_key_t thread_memory;

static void free_memory(void *memory) {
    solver_memory_free(memory);
}

static void make_key(void) {
    pthread_key_create(&thread_memory, free_memory);
}

static solver_memory *kept_memory(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_key);
    solver_memory *memory = pthread_getspecific(thread_memory);
    if (!memory) pthread_setspecific(thread_memory, memory = solver_memory_new());
    return memory;
}

/* Events differ sevenfold in what they cost, so time is limited too: 8 s for the usual work. */
static void start_clock(solver_memory *memory, const subject *about) {
    double usual_works = (double)about->flags->limits.work / (double)((limits)LIMITS_DEFAULT).work;
    solver_memory_set_deadline(memory, 8 * GREATER(usual_works, 1));
}

bool read_search(subject *about, const limits *allowed) {
    bool with_paths = true;
    fields_bool(about->query, "stats", &about->with_stats);
    json_t *in_query = fields_get(about->query, "pair");
    bool has_paths = fields_bool(about->query, "paths", &with_paths);
    if (!subject_read(about, allowed, true)) return false;
    fields from = fields_of(about->members, "field", about->error);
    fields_get(&from, "maze"); /* read already, but valid here */
    fields_get(&from, "solvers");
    json_t *in_body = fields_get(&from, "pairs"), *listed = in_body ? in_body : in_query;
    if (in_body && in_query) fields_fail(&from, "give pairs in the query or in the body, not both");
    if (has_paths && !listed) fields_fail(&from, "paths goes with pairs");
    if (!fields_finish(&from)) return false;
    about->pairs.without_paths = !with_paths;
    if (listed && !pairs_read(&about->pairs, listed, &about->request, about->error)) return false;
    subject_drop_members(about);
    return true;
}

bool solve(subject *about, const limits *allowed) {
    if (!subject_may_work(about, allowed, subject_is_small(about))) return false;
    const spec *request = &about->request;
    bool is_kept = spec_cell_count(request) <= about->flags->remembered_cells;
    solver_memory *memory = is_kept ? kept_memory() : solver_memory_new();
    start_clock(memory, about);
    limits left = *allowed;
    left.work = subject_work(about, allowed);
    bool solved = about->pairs.count ? answer_pairs(request, &about->pairs, about->with_stats,
                                                    &left, memory, about->out, about->error)
                                     : answer_solve(request, about->with_stats, &left, memory,
                                                    about->out, about->error);
    if (!is_kept) solver_memory_free(memory);
    return solved;
}

bool compare(subject *about, const limits *allowed) {
    solver_memory *memory = solver_memory_new();
    start_clock(memory, about);
    json_t *table = compare_run_with(memory, about->query, allowed, NULL, NULL);
    solver_memory_free(memory);
    if (table) buffer_add_json(&about->out->text, table);
    return table != NULL;
}

bool read_check(subject *about, const limits *allowed) {
    if (!about->body->size)
        return problem_set(about->error, PROBLEM_MALFORMED,
                           "the body is empty; send a JSON object with maze, algorithm and a log");
    if (!subject_read_maze(about, allowed, true)) return false;
    if (!about->members)
        return problem_set(about->error, PROBLEM_INVALID,
                           "the body must be a JSON object with maze, algorithm, and either "
                           "expanded and path, or log");
    fields from = fields_of(about->members, "field", about->error);
    about->log = search_log_read(&from, &about->flags->limits);
    if (!about->log || !fields_finish(&from)) return false;
    subject_drop_members(about);
    return !spec_is_random(&about->request) ||
           problem_set(about->error, PROBLEM_INVALID,
                       "check needs the maze that was searched: give maze as a whole maze, an id, "
                       "or a recipe with its seed");
}

bool judge_log(subject *about, const limits *allowed) {
    (void)allowed;
    buffer_add_json(&about->out->text, check_search(about->grid, about->log));
    return true;
}
