#include "common/generators/builder.h"

void build_wall(builder *build, cell at, direction side) {
    maze_set_wall(build->grid, at, side, true);
    show(build, OP_WALL, at, maze_neighbour(build->grid, at, side));
}

void build_clearing(builder *build, rectangle area) {
    for (uint32_t y = 0; y < area.height; y++) {
        uint8_t *walls = build->grid->walls + maze_cell(build->grid, area.x, area.y + y);
        for (uint32_t x = 0; x < area.width; x++)
            walls[x] &= (y == 0) << NORTH | (x + 1 == area.width) << EAST |
                        (y + 1 == area.height) << SOUTH | (x == 0) << WEST;
    }
    show_area(build, OP_CLEAR, area);
}

void build_terrain(builder *build, cell at, uint8_t cell_cost) {
    if (build->grid->terrain[at] == cell_cost) return;
    build->grid->terrain[at] = cell_cost;
    show(build, OP_TERRAIN, at, cell_cost);
}
