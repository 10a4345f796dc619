#include "tests/support/engine.h"

#include "common/base/memory.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { QUERY_SIZE = 1024 };

const limits usual_limits = LIMITS_DEFAULT;

json_t *query_object(const char *query) {
    json_t *object = json_object();
    char *copy = xstrdup(query), *rest;
    problem error;
    for (char *pair = strtok_r(copy, "&", &rest); pair; pair = strtok_r(NULL, "&", &rest)) {
        char *value = strchr(pair, '=');
        if (value) *value++ = '\0';
        assert_true(fields_add_text(object, pair, value, &error));
    }
    free(copy);
    return object;
}

bool try_spec(spec *request, const char *query, const char *body, problem *error) {
    json_t *object = query_object(query);
    fields from = fields_of(object, "parameter", error);
    spec_read(request, &from, body, body ? strlen(body) : 0, &usual_limits, NULL);
    bool valid = fields_finish(&from);
    json_decref(object);
    return valid;
}

maze *try_maze(const char *query, problem *error) {
    spec request;
    uint64_t budget = usual_limits.work;
    maze *grid = try_spec(&request, query, NULL, error)
                     ? spec_build_maze(&request, &budget, NULL, error)
                     : NULL;
    spec_free(&request);
    return grid;
}

maze *maze_from_query(const char *format, ...) {
    char query[QUERY_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(query, sizeof query, format, arguments);
    va_end(arguments);
    problem error;
    maze *grid = try_maze(query, &error);
    if (grid) return grid;
    fail_msg("%s: %s", query, error.detail);
    abort();
}

trace *trace_from_query(const char *format, ...) {
    char query[QUERY_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(query, sizeof query, format, arguments);
    va_end(arguments);
    problem error;
    spec request;
    trace *steps = try_spec(&request, query, NULL, &error)
                       ? trace_build(&request, &usual_limits, &error)
                       : NULL;
    spec_free(&request);
    if (steps) return steps;
    fail_msg("%s: %s", query, error.detail);
    abort();
}

solution solve_as(const char *solver_text, const maze *grid, sink *out) {
    char query[QUERY_SIZE];
    snprintf(query, sizeof query, "seed=0&solvers=%s", solver_text);
    problem error;
    spec request;
    if (!try_spec(&request, query, NULL, &error)) fail_msg("%s: %s", query, error.detail);
    solution result =
        entrant_run(&request.entrants.all[0], grid, usual_limits.trace_events, NULL, out);
    spec_free(&request);
    return result;
}
