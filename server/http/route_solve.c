/* Searches, which store nothing. */
#include "common/api/compare.h"
#include "common/api/documents.h"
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

static solver_memory *memory_for(const subject *about) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (spec_cell_count(&about->request) > about->flags->remembered_cells) return NULL;
    pthread_once(&once, make_key);
    solver_memory *memory = pthread_getspecific(thread_memory);
    if (!memory) pthread_setspecific(thread_memory, memory = solver_memory_new());
    return memory;
}

bool read_search(subject *about, const limits *allowed) {
    fields_bool(about->query, "stats", &about->with_stats);
    return subject_read(about, allowed, false);
}

bool solve(subject *about, const limits *allowed) {
    return subject_may_work(about, allowed, subject_is_small(about)) &&
           answer_solve(&about->request, about->with_stats, allowed, memory_for(about), about->out,
                        about->error);
}

bool compare(subject *about, const limits *allowed) {
    json_t *table = compare_run(about->query, allowed, NULL, NULL);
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
