/* Figures that describe a finished maze. Any thread. */
#ifndef COMMON_MAZE_STATISTICS_H
#define COMMON_MAZE_STATISTICS_H

#include "common/maze/maze.h"

typedef struct {
    bool solvable;
    uint32_t moves;      /* on a best path */
    uint32_t difficulty; /* those, and the weight of the wrong turnings: see docs/shapes.md */
} challenge;

challenge maze_challenge(const maze *grid);

/* A new object: open_cells, reachable_cells, dead_ends, junctions, loops, solution_length (moves
 * on a best path), solution_cost, difficulty (all null without one) and farthest {at, distance}. */
json_t *maze_statistics(const maze *grid);

#endif
