/* True distances, by Dijkstra's algorithm over a whole finished maze. Any thread. */
#ifndef COMMON_MAZE_DISTANCES_H
#define COMMON_MAZE_DISTANCES_H

#include "common/maze/maze.h"

/* Each returns a cost per cell, COST_INFINITE where there is no path. The caller frees it. */
cost *maze_distances_from_start(const maze *grid);
cost *maze_distances_to_goals(const maze *grid);

/* A new JSON number, rounded to 8 decimals; null for COST_INFINITE. */
json_t *cost_to_json(cost amount);

#endif
