/* What every answer and every stream says of a maze and of a lane's result. Any thread. */
#ifndef COMMON_SPEC_SUMMARY_H
#define COMMON_SPEC_SUMMARY_H

#include "common/spec/spec.h"

/* A new object: width, height, moves, start, goals, open_cells; `assumed` for a file that lacked
 * ends, `recipe` and `seed` for a recipe, and `id` if one is passed. `request` may be NULL. */
json_t *document_maze_summary(const maze *grid, const spec *request, const char *id);

/* A new object: one result, without its path. */
json_t *document_result(const entrant *who, const solution *result);

#endif
