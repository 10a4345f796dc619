#include "common/generators/wall_deck.h"

wall_deck wall_deck_shuffled(builder *build) {
    const maze *grid = build->grid;
    uint32_t *walls = xcalloc(2 * grid->cell_count + WALL_LOOK_AHEAD, sizeof *walls), count = 0;
    for (uint32_t y = 0; y < grid->height; y++) {
        for (uint32_t x = 0; x < grid->width; x++) {
            if (x + 1 < grid->width) walls[count++] = wall_of(maze_cell(grid, x, y), EAST);
            if (y + 1 < grid->height) walls[count++] = wall_of(maze_cell(grid, x, y), SOUTH);
        }
    }
    dice_shuffle(&build->random, walls, count);
    return (wall_deck){walls, walls, walls + count, grid->width, grid->cell_count - grid->width};
}
