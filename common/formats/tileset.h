/* The tiles of a Tiled export, in one row. A tile's id is a value of `terrain`. */
#ifndef COMMON_FORMATS_TILESET_H
#define COMMON_FORMATS_TILESET_H

#include "common/maze/maze.h"

enum { TILE_PIXELS = 16, TILE_COUNT = MAX_TERRAIN + 1 };

#endif
