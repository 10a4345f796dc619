/* Figures that describe a finished maze. Any thread. */
#ifndef COMMON_MAZE_STATISTICS_H
#define COMMON_MAZE_STATISTICS_H

#include "common/maze/maze.h"

/* A new object: open_cells, reachable_cells, dead_ends, junctions, loops, solution_length (moves
 * on a best path), solution_cost (both null without one) and farthest {at, distance}. */
json_t *maze_statistics(const maze *grid);

#endif
