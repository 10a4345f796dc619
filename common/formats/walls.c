#include "common/formats/walls.h"

const char *const side_names[4] = {"north", "east", "south", "west"};

bool walls_find_one_sided(const maze *grid, cell *at, direction *side) {
    for (*at = 0; *at < grid->cell_count; ++*at) {
        for (unsigned sides = grid->walls[*at] & maze_inner_sides(grid, *at); sides;) {
            *side = take_direction(&sides);
            if (!(grid->walls[maze_neighbour(grid, *at, *side)] & 1U << opposite(*side)))
                return true;
        }
    }
    return false;
}

void assume_mouse_ends(maze *grid, reading *in) {
    grid->start_assumed = grid->start == NO_CELL;
    if (grid->start_assumed) grid->start = maze_cell(grid, 0, grid->height - 1);
    grid->goals_assumed = grid->goal_count == 0;
    if (grid->start_assumed)
        reading_found(in, "the start is at the bottom left, as for a micromouse");
    if (!grid->goals_assumed) return;
    reading_found(in, "the goal is the centre");
    for (uint32_t y = (grid->height - 1) / 2; y <= grid->height / 2; y++)
        for (uint32_t x = (grid->width - 1) / 2; x <= grid->width / 2; x++)
            maze_add_goal(grid, maze_cell(grid, x, y));
}

maze *maze_new_open(lattice cells) {
    maze *grid = maze_new_on(cells, NULL);
    for (cell at = 0; at < grid->cell_count; at++)
        walls_put(grid, at, 0);
    return grid;
}
