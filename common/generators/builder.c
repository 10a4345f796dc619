#include "common/generators/builder.h"

#include <string.h>

void build_wall(builder *build, cell at, direction side) {
    uint8_t *walls = build->grid->walls;
    cell next = maze_neighbour(build->grid, at, side);
    walls[at] |= 1 << side;
    walls[next] |= 1 << opposite(side);
    show(build, OP_WALL, at, next);
}

/* A viewer takes `clear` for a rectangle of squares, so it is told of each wall. */
static void clear_wall_by_wall(builder *build, rectangle area) {
    maze *grid = build->grid;
    if (!is_watched(build) && area.width * area.height == grid->cell_count) {
        memset(grid->walls, 0, grid->cell_count);
        maze_close_edge(grid);
        return;
    }
    for (uint32_t i = 0; i < area.width * area.height; i++) {
        cell at = maze_cell(grid, area.x + i % area.width, area.y + i / area.width);
        for (unsigned sides = grid->inner[at] & grid->walls[at]; sides;) {
            direction side = take_direction(&sides);
            if (is_within(grid, area, maze_neighbour(grid, at, side)))
                build_passage(build, at, side);
        }
    }
}

void build_clearing(builder *build, rectangle area) {
    if (!maze_is_rectangle(build->grid)) {
        clear_wall_by_wall(build, area);
        return;
    }
    for (uint32_t y = 0; y < area.height; y++) {
        uint8_t *walls = build->grid->walls + maze_cell(build->grid, area.x, area.y + y);
        for (uint32_t x = 0; x < area.width; x++)
            walls[x] &= (y == 0) << NORTH | (x + 1 == area.width) << EAST |
                        (y + 1 == area.height) << SOUTH | (x == 0) << WEST;
    }
    show_area(build, OP_CLEAR, area);
}

void build_terrain(builder *build, cell at, uint8_t cell_cost) {
    if (build->grid->terrain[at] == cell_cost || maze_is_absent(build->grid, at)) return;
    build->grid->terrain[at] = cell_cost;
    show(build, OP_TERRAIN, at, cell_cost);
}

/* Has no branch that depends on the sides, since those cannot be foreseen. */
direction random_side_of_eight(builder *build, unsigned sides) {
    /* For each set of four sides: how many, and their numbers as hex digits. */
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    static const uint16_t lists[16] = {0, 0,    1,    0x10,  2,    0x20,  0x21,  0x210,
                                       3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    unsigned low = sides & ALL_SIDES, high = sides >> 4;
    uint32_t listed = lists[low] | (lists[high] + 0x4444U) << 4 * counts[low];
    return listed >> 4 * dice_below(&build->random, counts[low] + counts[high]) & 7;
}
