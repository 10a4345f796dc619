/* The JSON answers that REST and the command share. Any thread. */
#ifndef COMMON_API_DOCUMENTS_H
#define COMMON_API_DOCUMENTS_H

#include "common/base/buffer.h"
#include "common/spec/summary.h"

/* A new object: generators, solvers, and the options of a recipe. */
json_t *document_algorithms(void);

/* Appends ,"path":[[x,y],…] */
void document_add_path(const maze *grid, const solution *result, buffer *out);

/* Builds the maze, runs every solver and appends {"maze": …, "results": […]}.
 * `memory` may be NULL. */
bool document_solve(const spec *request, bool with_stats, const limits *allowed,
                    solver_memory *memory, buffer *out, problem *error);

#endif
