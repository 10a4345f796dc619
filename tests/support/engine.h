/* Makes specs, mazes and traces from query strings, failing the test if they are refused. The
 * caller releases what it gets. On the test's thread. */
#ifndef TESTS_SUPPORT_ENGINE_H
#define TESTS_SUPPORT_ENGINE_H

#include "common/trace/trace.h"

extern const limits usual_limits;

/* A new object of the parameters in "a=1&b=2". Nothing is percent-decoded. */
json_t *query_object(const char *query);

/* The caller calls spec_free either way. */
bool try_spec(spec *request, const char *query, const char *body, problem *error);
maze *try_maze(const char *query, problem *error);

__attribute__((format(printf, 1, 2))) maze *maze_from_query(const char *format, ...);
__attribute__((format(printf, 1, 2))) trace *trace_from_query(const char *format, ...);

/* `solver_text` is as in `solvers`: "astar:weight=2". */
solution solve_as(const char *solver_text, const maze *grid, sink *out);

#endif
