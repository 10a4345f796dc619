/* What the parts of libmazecast-engine share. Threads are as mazecast-engine.h says. */
#ifndef CLIENT_ENGINE_HANDLES_H
#define CLIENT_ENGINE_HANDLES_H

#include "common/maze/maze.h"

#include <mazecast-engine.h>

struct mazecast_engine_maze {
    maze *grid; /* no other maze shares its cells, so they may change */
    mazecast_engine_layout layout;
    uint32_t costly_cells, thin_walls; /* so that a change need not look at the whole maze */
};

/* A new object of the parameters in a query, which may be NULL; or NULL if it is not UTF-8. With
 * `names_solver`, a solver may be written as in `solvers`, with or without that name. */
json_t *parameters_of(const char *query, bool names_solver, problem *trouble);

/* Takes the maze. */
mazecast_engine_maze *handle_for(maze *grid);

/* Returns NULL. */
void *hand_back(const problem *trouble, mazecast_engine_error *error);

/* NO_CELL if there is none such. */
static inline cell cell_at(const maze *grid, int32_t x, int32_t y) {
    if ((uint32_t)x >= grid->width || (uint32_t)y >= grid->height) return NO_CELL;
    cell at = maze_cell(grid, (uint32_t)x, (uint32_t)y);
    return maze_is_absent(grid, at) ? NO_CELL : at;
}

static inline mazecast_engine_point point_of(const maze *grid, cell at) {
    return (mazecast_engine_point){(int32_t)maze_x(grid, at), (int32_t)maze_y(grid, at)};
}

#endif
