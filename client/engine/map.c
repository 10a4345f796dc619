/* Shows a maze to a game, and lets the game change it. */
#include "client/engine/handles.h"
#include "common/maze/bit_grid.h"
#include "common/solvers/landmarks.h"

#include <stdlib.h>

static mazecast_engine_point *points_of(const maze *grid, const cell *cells, uint32_t count) {
    mazecast_engine_point *points = xmalloc(count, sizeof *points);
    for (uint32_t i = 0; i < count; i++)
        points[i] = point_of(grid, cells[i]);
    return points;
}

static mazecast_engine_room *rooms_of(const maze *grid) {
    mazecast_engine_room *rooms = xmalloc(grid->room_count, sizeof *rooms);
    for (uint32_t i = 0; i < grid->room_count; i++) {
        rectangle room = grid->rooms[i];
        rooms[i] = (mazecast_engine_room){(int32_t)room.x, (int32_t)room.y, (int32_t)room.width,
                                          (int32_t)room.height};
    }
    return rooms;
}

/* Those between it and another open cell. */
static uint32_t thin_walls_of(const maze *grid, cell at) {
    uint32_t count = 0;
    for (unsigned sides = grid->terrain[at] ? maze_inner_sides(grid, at) & grid->walls[at] : 0;
         sides;)
        count += grid->terrain[maze_neighbour(grid, at, take_direction(&sides))] != BLOCKED;
    return count;
}

mazecast_engine_maze *handle_for(maze *grid) {
    mazecast_engine_maze *map = xcalloc(1, sizeof *map);
    map->grid = grid;
    map->layout = (mazecast_engine_layout){
        .width = (int32_t)grid->width,
        .height = (int32_t)grid->height,
        .shape = grid->shape->name,
        .costs = grid->terrain,
        .walls = grid->walls,
        .moves = (int32_t)grid->moves,
        .start = point_of(grid, grid->start),
        .goals = points_of(grid, grid->goals, grid->goal_count),
        .loot = points_of(grid, grid->loot, grid->loot_count),
        .rooms = rooms_of(grid),
        .goal_count = grid->goal_count,
        .loot_count = grid->loot_count,
        .room_count = grid->room_count,
    };
    for (cell at = 0; at < grid->cell_count; at++) {
        map->costly_cells += grid->terrain[at] > 1;
        map->thin_walls += thin_walls_of(grid, at);
    }
    map->thin_walls /= 2; /* each was counted from both sides */
    return map;
}

void mazecast_engine_maze_free(mazecast_engine_maze *map) {
    if (!map) return;
    free((void *)map->layout.goals);
    free((void *)map->layout.loot);
    free((void *)map->layout.rooms);
    maze_release(map->grid);
    free(map);
}

const mazecast_engine_layout *mazecast_engine_get_layout(const mazecast_engine_maze *map) {
    return &map->layout;
}

bool mazecast_engine_get_centre(const mazecast_engine_maze *map, int32_t x, int32_t y,
                                double centre[2]) {
    cell at = cell_at(map->grid, x, y);
    if (at == NO_CELL) return false;
    xy found = maze_centre(map->grid, at);
    centre[0] = found.x;
    centre[1] = found.y;
    return true;
}

static void before_change(mazecast_engine_maze *map, cell at) {
    map->grid->open_count -= map->grid->terrain[at] != BLOCKED;
    map->costly_cells -= map->grid->terrain[at] > 1;
    map->thin_walls -= thin_walls_of(map->grid, at);
}

/* Closing a way leaves the landmarks' estimates low, which is safe. Anything else may not. */
static void after_change(mazecast_engine_maze *map, cell at, bool only_closed) {
    maze *grid = map->grid;
    grid->open_count += grid->terrain[at] != BLOCKED;
    map->costly_cells += grid->terrain[at] > 1;
    map->thin_walls += thin_walls_of(grid, at);
    grid->has_costs = map->costly_cells > 0;
    grid->has_thin_walls = map->thin_walls > 0;
    maze_refresh_exits(grid, at);
    maze_refresh_bit_grid(grid, at);
    if (!only_closed) landmarks_discard(grid);
}

bool mazecast_engine_set_cost(mazecast_engine_maze *map, int32_t x, int32_t y, int32_t entry_cost) {
    cell at = cell_at(map->grid, x, y);
    if (at == NO_CELL || entry_cost < BLOCKED || entry_cost > MAX_TERRAIN) return false;
    if (map->grid->terrain[at] == entry_cost) return true;
    before_change(map, at);
    map->grid->terrain[at] = (uint8_t)entry_cost;
    after_change(map, at, entry_cost == BLOCKED);
    return true;
}

bool mazecast_engine_set_wall(mazecast_engine_maze *map, int32_t x, int32_t y, int32_t other_x,
                              int32_t other_y, bool shut) {
    maze *grid = map->grid;
    cell at = cell_at(grid, x, y), other = cell_at(grid, other_x, other_y);
    int side = at == NO_CELL || other == NO_CELL ? -1 : maze_direction_to(grid, at, other);
    if (side < 0 || maze_is_diagonal(grid, (direction)side)) return false;
    if ((grid->walls[at] >> side & 1) == shut) return true;
    before_change(map, at);
    maze_set_wall(grid, at, (direction)side, shut);
    after_change(map, at, shut);
    return true;
}
