#include "common/maze/maze.h"

#include "common/base/digest.h"
#include "common/base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool maze_check_size(uint64_t width, uint64_t height, uint64_t max_cells, problem *error) {
    max_cells = LESSER(max_cells, MAZE_MAX_CELLS);
    if (!width || !height || width > MAZE_MAX_SIDE || height > MAZE_MAX_SIDE)
        return problem_set(error, PROBLEM_INVALID,
                           "width and height must be from 1 to %d, not %" PRIu64 " by %" PRIu64,
                           MAZE_MAX_SIDE, width, height);
    if (width * height > max_cells)
        return problem_coded(error, CODE_OVER_LIMIT,
                             "width %" PRIu64 " by height %" PRIu64 " is %" PRIu64
                             " cells; the limit is %" PRIu64,
                             width, height, width * height, max_cells);
    return true;
}

static void close_edge(maze *grid) {
    for (uint32_t x = 0; x < grid->width; x++) {
        grid->walls[x] |= 1 << NORTH;
        grid->walls[maze_cell(grid, x, grid->height - 1)] |= 1 << SOUTH;
    }
    for (uint32_t y = 0; y < grid->height; y++) {
        grid->walls[maze_cell(grid, 0, y)] |= 1 << WEST;
        grid->walls[maze_cell(grid, grid->width - 1, y)] |= 1 << EAST;
    }
}

/* A maze with its geometry, but no cells yet. */
static maze *new_frame(uint32_t width, uint32_t height) {
    maze *grid = xcalloc(1, sizeof *grid);
    grid->width = width;
    grid->height = height;
    grid->cell_count = width * height;
    grid->moves = 4;
    grid->start = NO_CELL;
    grid->row_reciprocal = (UINT64_C(1) << ROW_RECIPROCAL_BITS) / width + 1;
    for (int way = 0; way < 8; way++)
        grid->offset[way] = direction_dy[way] * (int32_t)width + direction_dx[way];
    atomic_init(&grid->references, 1);
    atomic_init(&grid->bits, NULL);
    return grid;
}

maze *maze_new(uint32_t width, uint32_t height, bool walled) {
    maze *grid = new_frame(width, height);
    grid->walls = memset(xmalloc(grid->cell_count, 1), walled ? ALL_SIDES : 0, grid->cell_count);
    grid->terrain = memset(xmalloc(grid->cell_count, 1), 1, grid->cell_count);
    close_edge(grid);
    return grid;
}

void maze_add_goal(maze *grid, cell at) {
    GROW(grid->goals, grid->goal_capacity, grid->goal_count + 1);
    grid->goals[grid->goal_count++] = at;
}

void maze_add_room(maze *grid, rectangle room) {
    GROW(grid->rooms, grid->room_capacity, grid->room_count + 1);
    grid->rooms[grid->room_count++] = room;
}

void maze_add_loot(maze *grid, cell at) {
    GROW(grid->loot, grid->loot_capacity, grid->loot_count + 1);
    grid->loot[grid->loot_count++] = at;
}

static maze *new_frame_with_ends(const maze *original) {
    maze *grid = new_frame(original->width, original->height);
    grid->moves = original->moves;
    grid->start = original->start;
    for (uint32_t i = 0; i < original->goal_count; i++)
        maze_add_goal(grid, original->goals[i]);
    grid->start_assumed = original->start_assumed;
    grid->goals_assumed = original->goals_assumed;
    return grid;
}

maze *maze_copy(const maze *original) {
    maze *grid = new_frame_with_ends(original);
    grid->walls = xmemdup(original->walls, grid->cell_count, 1);
    grid->terrain = xmemdup(original->terrain, grid->cell_count, 1);
    for (uint32_t i = 0; i < original->room_count; i++)
        maze_add_room(grid, original->rooms[i]);
    for (uint32_t i = 0; i < original->loot_count; i++)
        maze_add_loot(grid, original->loot[i]);
    return grid;
}

void maze_set_wall(maze *grid, cell at, direction side, bool closed) {
    if (!(maze_inner_sides(grid, at) >> side & 1)) return;
    if ((grid->walls[at] >> side & 1) == closed) return;
    grid->walls[at] ^= 1 << side;
    grid->walls[maze_neighbour(grid, at, side)] ^= 1 << opposite(side);
}

cell maze_nearest_open(const maze *grid, uint32_t x, uint32_t y) {
    if (grid->terrain[maze_cell(grid, x, y)] != BLOCKED) return maze_cell(grid, x, y);
    cell nearest = NO_CELL;
    int64_t least = INT64_MAX;
    for (cell at = 0; at < grid->cell_count; at++) {
        int64_t dx = (int64_t)maze_x(grid, at) - x, dy = (int64_t)maze_y(grid, at) - y;
        if (grid->terrain[at] == BLOCKED || dx * dx + dy * dy >= least) continue;
        least = dx * dx + dy * dy;
        nearest = at;
    }
    return nearest;
}

static bool check_open(const maze *grid, cell at, const char *name, problem *error) {
    if (grid->terrain[at] != BLOCKED) return true;
    cell open = maze_nearest_open(grid, maze_x(grid, at), maze_y(grid, at));
    return problem_set(error, PROBLEM_INVALID,
                       "%s [%u, %u] is inside a wall (a blocked cell); it must be an open cell, "
                       "such as [%u, %u]",
                       name, maze_x(grid, at), maze_y(grid, at), maze_x(grid, open),
                       maze_y(grid, open));
}

static void drop_repeated_goals(maze *grid) {
    if (grid->goal_count < 2) return;
    bool *listed = xcalloc(grid->cell_count, sizeof *listed);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < grid->goal_count; i++) {
        cell goal = grid->goals[i];
        if (!listed[goal]) grid->goals[kept++] = goal;
        listed[goal] = true;
    }
    grid->goal_count = kept;
    free(listed);
}

static bool settle_ends(maze *grid, problem *error) {
    if (!grid->open_count)
        return problem_set(error, PROBLEM_INVALID,
                           "every cell is blocked; a maze needs at least one open cell");
    if (grid->start == NO_CELL) grid->start = maze_nearest_open(grid, 0, 0);
    if (!grid->goal_count)
        maze_add_goal(grid, maze_nearest_open(grid, grid->width - 1, grid->height - 1));
    drop_repeated_goals(grid);
    if (grid->goal_count > MAZE_MAX_GOALS)
        return problem_set(error, PROBLEM_INVALID, "there are %u goals; the limit is %d",
                           grid->goal_count, MAZE_MAX_GOALS);
    for (uint32_t i = 0; i < grid->goal_count; i++)
        if (!check_open(grid, grid->goals[i], "goal", error)) return false;
    return check_open(grid, grid->start, "start", error);
}

bool maze_finish(maze *grid, problem *error) {
    close_edge(grid);
    maze_derive_exits(grid);
    return settle_ends(grid, error);
}

maze *maze_with_ends(maze *base, cell start, const cell *goals, uint32_t goal_count, unsigned moves,
                     problem *error) {
    maze *grid = new_frame_with_ends(base);
    grid->base = maze_retain(base->base ? base->base : base);
    grid->walls = base->walls;
    grid->terrain = base->terrain;
    grid->exits = base->exits;
    grid->rooms = base->rooms;
    grid->room_count = base->room_count;
    grid->loot = base->loot;
    grid->loot_count = base->loot_count;
    grid->open_count = base->open_count;
    grid->has_thin_walls = base->has_thin_walls;
    grid->has_costs = base->has_costs;
    if (moves) grid->moves = moves;
    if (start != NO_CELL) {
        grid->start = start;
        grid->start_assumed = false;
    }
    if (goal_count) {
        grid->goal_count = 0;
        grid->goals_assumed = false;
    }
    for (uint32_t i = 0; i < goal_count; i++)
        maze_add_goal(grid, goals[i]);
    if (settle_ends(grid, error)) return grid;
    maze_release(grid);
    return NULL;
}

maze *maze_retain(maze *grid) {
    atomic_fetch_add(&grid->references, 1);
    return grid;
}

void maze_release(maze *grid) {
    if (!grid || atomic_fetch_sub(&grid->references, 1) > 1) return;
    if (grid->base) {
        maze_release(grid->base);
    } else {
        free(grid->walls);
        free(grid->terrain);
        free(grid->exits);
        free(grid->rooms);
        free(grid->loot);
        free(atomic_load(&grid->bits));
    }
    free(grid->goals);
    free(grid);
}

void maze_id(const maze *grid, char id[MAZE_ID_SIZE]) {
    digest *hash = digest_new();
    const uint32_t heading[] = {grid->width,      grid->height,     grid->moves,     grid->start,
                                grid->goal_count, grid->room_count, grid->loot_count};
    digest_add_numbers(hash, heading, COUNT_OF(heading));
    digest_add(hash, grid->walls, grid->cell_count);
    digest_add(hash, grid->terrain, grid->cell_count);
    digest_add_numbers(hash, grid->goals, grid->goal_count);
    digest_add_numbers(hash, grid->loot, grid->loot_count);
    for (uint32_t i = 0; i < grid->room_count; i++) {
        rectangle room = grid->rooms[i];
        digest_add_numbers(hash, (uint32_t[]){room.x, room.y, room.width, room.height}, 4);
    }
    digest_finish(hash, id);
}

size_t maze_bytes(const maze *grid) {
    /* Three bytes a cell, and four bits should a jump search ask for them. */
    return sizeof *grid + (size_t)grid->cell_count * 7 / 2 + grid->room_count * sizeof(rectangle) +
           (grid->goal_count + grid->loot_count) * sizeof(cell);
}

int maze_direction_to(const maze *grid, cell from, cell to) {
    int64_t dx = (int64_t)maze_x(grid, to) - maze_x(grid, from);
    int64_t dy = (int64_t)maze_y(grid, to) - maze_y(grid, from);
    for (int way = 0; way < 8; way++)
        if (direction_dx[way] == dx && direction_dy[way] == dy) return way;
    return -1;
}

json_t *cell_to_json(const maze *grid, cell at) {
    return json_pack("[ii]", (int)maze_x(grid, at), (int)maze_y(grid, at));
}
