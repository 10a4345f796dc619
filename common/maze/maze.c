#include "common/maze/maze.h"

#include "common/base/memory.h"
#include "common/maze/places.h"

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

bool maze_check_lattice(lattice cells, problem *error) {
    if (cells.shape == &circle_tiling && cells.width != ring_length(cells.height - 1))
        return problem_set(error, PROBLEM_INVALID,
                           "a circle of %u rings (its height) has a width of %u, not %u",
                           cells.height, ring_length(cells.height - 1), cells.width);
    if (cells.shape == &triangle_tiling && cells.width == 1 && cells.height > 2)
        return problem_set(error, PROBLEM_INVALID,
                           "one column of triangles falls apart; width must be at least 2");
    return true;
}

static int32_t offset_in_row(lattice cells, uint32_t y, direction way) {
    if (!cells.shape->repeats) return UNSTEADY;
    point next = cells.shape->beyond((point){0, y}, way);
    return (int32_t)((next.y - y) * cells.width + next.x);
}

/* A maze with its geometry, but no cells yet. */
static maze *new_frame(lattice cells) {
    maze *grid = xcalloc(1, sizeof *grid);
    grid->shape = cells.shape;
    grid->sides = cells.shape->sides;
    grid->width = cells.width;
    grid->height = cells.height;
    grid->present_count = grid->cell_count = cells.width * cells.height;
    grid->moves = 4;
    grid->start = NO_CELL;
    grid->row_reciprocal = (UINT64_C(1) << ROW_RECIPROCAL_BITS) / cells.width + 1;
    for (direction way = 0; way < 8; way++) {
        grid->row_offset[0][way] = offset_in_row(cells, 0, way);
        grid->row_offset[1][way] = offset_in_row(cells, 1, way);
        grid->move_cost[way] = maze_is_diagonal(grid, way) ? COST_DIAGONAL : COST_STRAIGHT;
    }
    bool rows_differ = memcmp(grid->row_offset[0], grid->row_offset[1], sizeof grid->offset) != 0;
    for (direction way = 0; way < 8; way++)
        grid->offset[way] = rows_differ ? UNSTEADY : grid->row_offset[0][way];
    atomic_init(&grid->references, 1);
    return grid;
}

cell maze_unsteady_neighbour(const maze *grid, cell at, direction way) {
    point next = grid->shape->beyond(maze_point(grid, at), way);
    return maze_cell(grid, next.x, next.y);
}

static void leave_out(maze *grid, cell at) {
    if (!grid->absent) grid->absent = xcalloc(grid->cell_count, sizeof *grid->absent);
    grid->absent[at] = true;
    grid->present_count--;
    for (unsigned sides = grid->inner[at]; sides;) {
        direction side = take_direction(&sides);
        grid->inner[maze_neighbour(grid, at, side)] &= ~(1 << opposite(side));
    }
    grid->inner[at] = 0;
}

static void find_inner_sides(maze *grid, const bool *masked) {
    lattice cells = maze_lattice(grid);
    grid->inner = xcalloc(grid->cell_count, 1);
    for (uint32_t y = 0; y < grid->height; y++) {
        if (grid->shape->repeats && y > 2 && y + 1 < grid->height) {
            uint8_t *row = grid->inner + maze_cell(grid, 0, y);
            memcpy(row, row - 2 * (size_t)grid->width, grid->width);
            continue;
        }
        uint32_t x = 0;
        for (uint32_t length = grid->shape->row_length(cells, y); x < length; x++)
            grid->inner[maze_cell(grid, x, y)] = (uint8_t)lattice_inner_sides(cells, (point){x, y});
        for (; x < grid->width; x++)
            leave_out(grid, maze_cell(grid, x, y));
    }
    for (cell at = 0; masked && at < grid->cell_count; at++) {
        if (!masked[at] || maze_is_absent(grid, at)) continue;
        leave_out(grid, at);
        grid->is_masked = true;
    }
}

static maze *with_cells(maze *grid, unsigned walls) {
    grid->walls = memset(xmalloc(grid->cell_count, 1), (int)walls, grid->cell_count);
    grid->terrain = memset(xmalloc(grid->cell_count, 1), 1, grid->cell_count);
    maze_close_edge(grid);
    return grid;
}

maze *maze_new(uint32_t width, uint32_t height, bool walled) {
    return with_cells(new_frame((lattice){&square_tiling, width, height}), walled ? ALL_SIDES : 0);
}

maze *maze_new_on(lattice cells, const bool *absent) {
    maze *grid = new_frame(cells);
    if (!maze_is_square(grid) || (absent && memchr(absent, true, grid->cell_count)))
        find_inner_sides(grid, absent);
    return with_cells(grid, grid->sides);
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
    maze *grid = new_frame(maze_lattice(original));
    grid->present_count = original->present_count;
    grid->is_masked = original->is_masked;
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
    if (original->inner) grid->inner = xmemdup(original->inner, grid->cell_count, 1);
    if (original->absent) grid->absent = xmemdup(original->absent, grid->cell_count, sizeof(bool));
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

static bool check_open(const maze *grid, cell at, const char *name, problem *error) {
    if (grid->terrain[at] != BLOCKED) return true;
    cell open = maze_nearest_open(grid, maze_x(grid, at), maze_y(grid, at));
    return problem_set(
        error, PROBLEM_INVALID, "%s [%u, %u] is %s; it must be an open cell, such as [%u, %u]",
        name, maze_x(grid, at), maze_y(grid, at),
        maze_is_absent(grid, at) ? "outside the maze's outline" : "inside a wall (a blocked cell)",
        maze_x(grid, open), maze_y(grid, open));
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
    if (grid->moves == 8 && !maze_is_square(grid))
        return problem_set(
            error, PROBLEM_INVALID,
            "moves=8 adds the diagonals of squares; on the shape %s every move goes through a side",
            grid->shape->name);
    maze_supply_ends(grid);
    drop_repeated_goals(grid);
    if (grid->goal_count > MAZE_MAX_GOALS)
        return problem_set(error, PROBLEM_INVALID, "there are %u goals; the limit is %d",
                           grid->goal_count, MAZE_MAX_GOALS);
    for (uint32_t i = 0; i < grid->goal_count; i++)
        if (!check_open(grid, grid->goals[i], "goal", error)) return false;
    return check_open(grid, grid->start, "start", error);
}

bool maze_finish(maze *grid, problem *error) {
    maze_close_edge(grid);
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
    grid->inner = base->inner;
    grid->absent = base->absent;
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
        free(grid->inner);
        free(grid->absent);
        free(grid->rooms);
        free(grid->loot);
        free(atomic_load(&grid->bits));
        for (size_t i = 0; i < COUNT_OF(grid->landmarks); i++)
            free(atomic_load(&grid->landmarks[i]));
    }
    free(grid->goals);
    free(grid);
}

size_t maze_bytes(const maze *grid) {
    size_t arrays = 3 + (grid->inner != NULL) + (grid->absent != NULL);
    /* And a byte a cell for the bit grid, should a jump search ask for it. */
    return sizeof *grid + grid->cell_count * (arrays + 1) + grid->room_count * sizeof(rectangle) +
           (grid->goal_count + grid->loot_count) * sizeof(cell) +
           atomic_load(&(grid->base ? grid->base : grid)->cached_bytes);
}

int maze_direction_to(const maze *grid, cell from, cell to) {
    return lattice_direction_to(maze_lattice(grid), maze_point(grid, from), maze_point(grid, to));
}

json_t *cell_to_json(const maze *grid, cell at) {
    return json_pack("[ii]", (int)maze_x(grid, at), (int)maze_y(grid, at));
}
