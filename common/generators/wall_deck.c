#include "common/generators/wall_deck.h"

static uint32_t list_in_rectangle(const maze *grid, uint32_t *walls) {
    uint32_t count = 0;
    for (uint32_t y = 0; y < grid->height; y++) {
        for (uint32_t x = 0; x < grid->width; x++) {
            if (x + 1 < grid->width) walls[count++] = wall_of(maze_cell(grid, x, y), EAST);
            if (y + 1 < grid->height) walls[count++] = wall_of(maze_cell(grid, x, y), SOUTH);
        }
    }
    return count;
}

static uint32_t list_in_any(const maze *grid, uint32_t *walls) {
    enum { ONE_OF_EACH_PAIR = 1 << EAST | 1 << SOUTH | 1 << SOUTH_EAST | 1 << SOUTH_WEST };
    uint32_t count = 0;
    for (cell at = 0; at < grid->cell_count; at++)
        for (unsigned sides = grid->inner[at] & ONE_OF_EACH_PAIR; sides;)
            walls[count++] = wall_of(at, take_direction(&sides));
    return count;
}

wall_deck wall_deck_shuffled(builder *build) {
    const maze *grid = build->grid;
    uint32_t *walls = xcalloc(most_inner_walls(grid) + WALL_LOOK_AHEAD, sizeof *walls);
    uint32_t count = (maze_is_rectangle(grid) ? list_in_rectangle : list_in_any)(grid, walls);
    dice_shuffle(&build->random, walls, count);
    return (wall_deck){walls, walls, walls + count, grid->width};
}
