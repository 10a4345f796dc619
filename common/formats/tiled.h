/* Maps of the Tiled editor, in its JSON form. Private to common/formats. Any thread. */
#ifndef COMMON_FORMATS_TILED_H
#define COMMON_FORMATS_TILED_H

#include "common/base/limits.h"
#include "common/maze/maze.h"

/* The tiles of an export lie in one row. A tile's id is a value of `terrain`. */
enum { TILE_COUNT = MAX_TERRAIN + 1 };

maze *tiled_read(json_t *document, const limits *allowed, problem *error);

#endif
