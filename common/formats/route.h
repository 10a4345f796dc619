/* The ways in, through and out of a maze, for pictures. Any thread. */
#ifndef COMMON_FORMATS_ROUTE_H
#define COMMON_FORMATS_ROUTE_H

#include "common/base/limits.h"
#include "common/solvers/solver.h"

/* A gap in the outer wall. `at` is NO_CELL if there is none. */
typedef struct {
    cell at;
    direction side;
} door;

/* Beside the start, if it lies on the edge. */
door route_entrance(const maze *grid);

/* Beside the first goal that lies on the edge. */
door route_exit(const maze *grid);

/* Finds a best path, or fails. Call solution_free either way. */
bool route_solve(const maze *grid, const limits *allowed, solution *best, problem *error);

#endif
