/* A small maze in plain text, with a search on it, to trace by hand. Any thread. */
#ifndef COMMON_GRADE_SKETCH_H
#define COMMON_GRADE_SKETCH_H

#include "common/base/buffer.h"
#include "common/logs/log.h"

/* Appends lines: the maze in the log's own coordinates, with the number of each step up to the
 * wrong one and the verdict's cells marked, and then a key. `log` may be NULL. */
void sketch_failure(const maze *grid, const search_log *log, const json_t *verdict, buffer *out);

#endif
