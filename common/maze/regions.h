/* Which cells can reach which. Diagonals join nothing that straight moves do not. Works on
 * unfinished mazes too. Any thread. */
#ifndef COMMON_MAZE_REGIONS_H
#define COMMON_MAZE_REGIONS_H

#include "common/maze/maze.h"

/* Sets `reached` for `from` and all that it reaches through cells not yet set. Lists them in
 * `found`, nearest first, and returns how many. */
uint32_t maze_flood(const maze *grid, cell from, bool *reached, cell *found);

uint32_t maze_region_count(const maze *grid);

#endif
