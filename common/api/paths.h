/* Paths in answers. Any thread. */
#ifndef COMMON_API_PATHS_H
#define COMMON_API_PATHS_H

#include "common/base/answer.h"
#include "common/maze/maze.h"

/* Appends [[x,y],…]. Keeps no pointer, and about a byte for each turn of the path. */
void answer_add_path(answer *out, const maze *grid, const cell *path, uint32_t length);

#endif
