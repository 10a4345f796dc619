#include "common/formats/blocks.h"

#include "common/base/memory.h"

#include <stdlib.h>

static uint8_t *expand(const maze *grid) {
    size_t width = 2 * (size_t)grid->width + 1;
    uint8_t *squares = xcalloc(width, 2 * (size_t)grid->height + 1);
    for (cell at = 0; at < grid->cell_count; at++) {
        uint8_t *square = squares + (2 * maze_y(grid, at) + 1) * width + 2 * maze_x(grid, at) + 1;
        uint8_t here = *square = grid->terrain[at];
        if (!(grid->walls[at] & 1 << WEST)) square[-1] = LESSER(here, grid->terrain[at - 1]);
        if (grid->walls[at] & 1 << NORTH) continue;
        uint8_t *north = square - width;
        *north = LESSER(here, grid->terrain[at - grid->width]);
        /* A post that no wall touches is left out, so that rooms are clear. */
        if (*north && square[-1] && north[-2] && (north - width)[-1])
            north[-1] = LESSER(*north, north[-2]);
    }
    return squares;
}

bool blocks_of(const maze *grid, const limits *allowed, blocks *out, problem *error) {
    *out = (blocks){.grid = grid, .expanded = grid->has_thin_walls};
    out->width = blocks_coordinate(out, grid->width);
    out->height = blocks_coordinate(out, grid->height);
    if ((uint64_t)out->width * out->height > allowed->pixels)
        return problem_coded(error, CODE_OVER_LIMIT,
                             "in this format the maze is %ux%u squares, over the limit of %llu "
                             "pixels; format=json has no such limit",
                             out->width, out->height, (unsigned long long)allowed->pixels);
    out->squares = out->expanded ? expand(grid) : xmemdup(grid->terrain, grid->cell_count, 1);
    return true;
}

static bool collapse_cell(const maze *expanded, const maze *grid, cell square, cell *at) {
    uint32_t x = maze_x(expanded, square), y = maze_y(expanded, square);
    *at = maze_cell(grid, x / 2, y / 2);
    return x % 2 && y % 2;
}

static bool collapse_contents(const maze *expanded, maze *grid) {
    cell at;
    if (expanded->start != NO_CELL && !collapse_cell(expanded, grid, expanded->start, &grid->start))
        return false;
    for (uint32_t i = 0; i < expanded->goal_count; i++) {
        if (!collapse_cell(expanded, grid, expanded->goals[i], &at)) return false;
        maze_add_goal(grid, at);
    }
    for (uint32_t i = 0; i < expanded->loot_count; i++) {
        if (!collapse_cell(expanded, grid, expanded->loot[i], &at)) return false;
        maze_add_loot(grid, at);
    }
    for (uint32_t i = 0; i < expanded->room_count; i++) {
        rectangle room = expanded->rooms[i];
        if (!(room.x & room.y & room.width & room.height & 1)) return false;
        maze_add_room(grid,
                      (rectangle){room.x / 2, room.y / 2, room.width / 2 + 1, room.height / 2 + 1});
    }
    return true;
}

static bool expands_to(const maze *grid, const maze *expanded) {
    uint8_t *squares = expand(grid);
    bool same = true;
    for (cell at = 0; same && at < expanded->cell_count; at++)
        same = squares[at] == expanded->terrain[at];
    free(squares);
    return same;
}

maze *blocks_collapse(const maze *expanded) {
    if (expanded->width < 3 || expanded->height < 3 || !(expanded->width & expanded->height & 1))
        return NULL;
    maze *grid = maze_new(expanded->width / 2, expanded->height / 2, false);
    grid->moves = expanded->moves;
    for (cell at = 0; at < grid->cell_count; at++) {
        cell square = maze_cell(expanded, 2 * maze_x(grid, at) + 1, 2 * maze_y(grid, at) + 1);
        grid->terrain[at] = expanded->terrain[square];
        for (unsigned sides = maze_inner_sides(grid, at) & (1 << NORTH | 1 << WEST); sides;) {
            direction side = take_direction(&sides);
            bool both_open = grid->terrain[at] && grid->terrain[maze_neighbour(grid, at, side)];
            if (both_open && expanded->terrain[maze_neighbour(expanded, square, side)] == BLOCKED)
                maze_set_wall(grid, at, side, true);
        }
    }
    if (expands_to(grid, expanded) && collapse_contents(expanded, grid)) return grid;
    maze_release(grid);
    return NULL;
}
