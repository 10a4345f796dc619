/* Every generator against every solver, over many seeds. Any thread. */
#ifndef COMMON_API_COMPARE_H
#define COMMON_API_COMPARE_H

#include "common/base/fields.h"
#include "common/base/limits.h"
#include "common/solvers/solver.h"

typedef void compare_progress(void *context, uint32_t mazes_done, uint32_t maze_count);

/* Reads and finishes the query: `generators`, `solvers`, `seeds`, and the options of a recipe and
 * of solvers. Returns a new document, or NULL with the fault in `query`. `progress` may be NULL. */
json_t *compare_run(fields *query, const limits *allowed, compare_progress *progress,
                    void *context);

/* The same with the caller's memory, which may have a deadline. */
json_t *compare_run_with(solver_memory *memory, fields *query, const limits *allowed,
                         compare_progress *progress, void *context);

#endif
