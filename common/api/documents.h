/* The JSON answers that REST and the command share. Any thread. */
#ifndef COMMON_API_DOCUMENTS_H
#define COMMON_API_DOCUMENTS_H

#include "common/api/spec.h"
#include "common/base/buffer.h"

/* A new object: generators, solvers, and the options of a recipe. */
json_t *document_algorithms(void);

/* A new object: width, height, moves, start, goals, open_cells; `assumed` for a file that lacked
 * ends, `recipe` and `seed` for a recipe, and `id` if one is passed. `request` may be NULL. */
json_t *document_maze_summary(const maze *grid, const spec *request, const char *id);

/* A new object: one result, without its path. */
json_t *document_result(const entrant *who, const solution *result);

/* Appends ,"path":[[x,y],…] */
void document_add_path(const maze *grid, const solution *result, buffer *out);

/* Builds the maze, runs every solver and appends {"maze": …, "results": […]}.
 * `memory` may be NULL. */
bool document_solve(const spec *request, bool with_stats, const limits *allowed,
                    solver_memory *memory, buffer *out, problem *error);

#endif
