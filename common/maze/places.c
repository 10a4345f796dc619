#include "common/maze/places.h"
#include "common/base/memory.h"

#include <math.h>

typedef enum { FURTHEST = -1, NEAREST = 1 } extreme;

/* NO_CELL if no cell is open. Of equals, the first. */
static cell open_cell(const maze *grid, extreme which, xy place) {
    cell found = NO_CELL;
    double least = INFINITY;
    for (cell at = 0; at < grid->cell_count; at++) {
        if (grid->terrain[at] == BLOCKED) continue;
        xy centre = maze_centre(grid, at);
        double dx = centre.x - place.x, dy = centre.y - place.y, away = which * (dx * dx + dy * dy);
        if (away >= least) continue;
        least = away;
        found = at;
    }
    return found;
}

/* Looks in ever larger boxes, since there is nearly always one close by. */
static cell nearest_square(const maze *grid, int64_t x, int64_t y) {
    for (int64_t reach = 4;; reach *= 4) {
        cell nearest = NO_CELL;
        int64_t least = reach * reach + 1;
        for (int64_t row = GREATER(y - reach, 0); row <= LESSER(y + reach, grid->height - 1);
             row++) {
            for (int64_t column = GREATER(x - reach, 0);
                 column <= LESSER(x + reach, grid->width - 1); column++) {
                cell at = maze_cell(grid, (uint32_t)column, (uint32_t)row);
                int64_t away = (column - x) * (column - x) + (row - y) * (row - y);
                if (grid->terrain[at] == BLOCKED || away >= least) continue;
                least = away;
                nearest = at;
            }
        }
        if (nearest != NO_CELL || reach > grid->width + grid->height) return nearest;
    }
}

cell maze_nearest_open(const maze *grid, uint32_t x, uint32_t y) {
    cell at = maze_cell(grid, x, y);
    if (grid->terrain[at] != BLOCKED) return at;
    if (maze_is_square(grid)) return nearest_square(grid, x, y);
    return open_cell(grid, NEAREST, maze_centre(grid, at));
}

void maze_supply_ends(maze *grid) {
    if (grid->start != NO_CELL && grid->goal_count) return;
    bool is_round = grid->shape == &circle_tiling;
    cell start = maze_nearest_open(grid, 0, is_round ? grid->height - 1 : 0);
    if (grid->start == NO_CELL) grid->start = start;
    if (grid->goal_count) return;
    if (grid->is_masked)
        maze_add_goal(grid, open_cell(grid, FURTHEST, maze_centre(grid, start)));
    else if (is_round)
        maze_add_goal(grid, maze_nearest_open(grid, 0, 0));
    else
        maze_add_goal(grid, maze_nearest_open(grid, grid->width - 1, grid->height - 1));
}

cell maze_middle(const maze *grid) {
    if (grid->shape == &circle_tiling) return maze_nearest_open(grid, 0, 0);
    return maze_nearest_open(grid, grid->width / 2, grid->height / 2);
}
