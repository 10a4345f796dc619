/* The straight line between the centres of two squares, in whole numbers, so that it never slips
 * past a wall by rounding. Where it meets a corner exactly it takes the diagonal, which is legal
 * only if all four cells there are open to each other. Plain values. */
#ifndef COMMON_SOLVERS_SIGHT_H
#define COMMON_SOLVERS_SIGHT_H

#include "common/maze/bit_grid.h"
#include "common/maze/maze.h"

typedef struct {
    direction across, along, diagonal;
    int32_t width, height; /* twice the line's */
    int32_t lead;          /* above 0 if it leaves this cell across, below 0 if along */
} sight_line;

static inline sight_line sight_line_between(const maze *grid, cell from, cell to) {
    int32_t dx = (int32_t)(maze_x(grid, to) - maze_x(grid, from));
    int32_t dy = (int32_t)(maze_y(grid, to) - maze_y(grid, from));
    sight_line line = {.across = dx > 0 ? EAST : WEST, .along = dy > 0 ? SOUTH : NORTH};
    line.diagonal = diagonal_between(line.across, line.along);
    line.width = 2 * __builtin_abs(dx);
    line.height = 2 * __builtin_abs(dy);
    line.lead = (line.width - line.height) / 2;
    return line;
}

/* The way into the next cell on the line. */
static inline direction sight_line_next(sight_line *line) {
    int32_t lead = line->lead;
    line->lead += (lead <= 0 ? line->width : 0) - (lead >= 0 ? line->height : 0);
    return lead > 0 ? line->across : lead < 0 ? line->along : line->diagonal;
}

#endif
