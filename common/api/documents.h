/* The JSON answers that REST and the command share. Any thread. */
#ifndef COMMON_API_DOCUMENTS_H
#define COMMON_API_DOCUMENTS_H

#include "common/base/answer.h"
#include "common/spec/summary.h"

/* A new object: generators, solvers, and the options of a recipe. */
json_t *document_algorithms(void);

/* Appends the object, which it releases, with the path and any other list of cells as last members.
 */
void answer_add_result(answer *out, json_t *described, const maze *grid, const solution *result);

/* Builds the maze, runs every solver and appends {"maze": …, "results": […]}.
 * `memory` may be NULL. */
bool answer_solve(const spec *request, bool with_stats, const limits *allowed,
                  solver_memory *memory, answer *whole, problem *error);

/* The same, written out at once. */
bool document_solve(const spec *request, bool with_stats, const limits *allowed,
                    solver_memory *memory, buffer *out, problem *error);

#endif
