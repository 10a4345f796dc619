/* A maze: thin walls and blocked cells, a cost per cell, a start, goals, rooms and loot.
 *
 * Whoever calls maze_new fills the maze in and then calls maze_finish. From then on it never
 * changes, and any thread may read, retain and release it. */
#ifndef COMMON_MAZE_MAZE_H
#define COMMON_MAZE_MAZE_H

#include "common/base/problem.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* y * width + x */
typedef uint32_t cell;

enum {
    MAZE_MAX_SIDE = 65535,
    MAZE_MAX_CELLS = (1 << 26) - 1,
    MAZE_MAX_GOALS = 16384,
    MAZE_ID_SIZE = 33, /* 32 hex digits and a NUL */
    NO_CELL = MAZE_MAX_CELLS,
    BLOCKED = 0, /* in `terrain` */
    MAX_TERRAIN = 9,
};

/* A set of directions is a mask of 1 << direction; the first four are also the wall bits. */
typedef enum { NORTH, EAST, SOUTH, WEST, NORTH_EAST, SOUTH_EAST, SOUTH_WEST, NORTH_WEST } direction;
enum { ALL_SIDES = 0x0f, ALL_DIRECTIONS = 0xff };

static const int8_t direction_dx[8] = {0, 1, 0, -1, 1, 1, -1, -1};
static const int8_t direction_dy[8] = {-1, 0, 1, 0, -1, 1, 1, -1};

static inline direction opposite(direction way) {
    return way ^ 2;
}

/* Removes and returns the lowest direction of a non-empty set. */
static inline direction take_direction(unsigned *ways) {
    direction way = (direction)__builtin_ctz(*ways);
    *ways &= *ways - 1;
    return way;
}

/* Costs are integers. The ratio of these two is a continued-fraction convergent of the square
 * root of 2, so close that sums of them rank any two paths as exact arithmetic would. */
typedef uint64_t cost;
#define COST_STRAIGHT UINT64_C(543339720)
#define COST_DIAGONAL UINT64_C(768398401)
#define COST_INFINITE UINT64_MAX

static inline double cost_to_double(cost amount) {
    uint64_t whole = amount / COST_STRAIGHT;
    return (double)whole + (double)(amount % COST_STRAIGHT) / COST_STRAIGHT;
}

typedef struct {
    uint32_t x, y, width, height;
} rectangle;

typedef struct maze {
    uint32_t width, height, cell_count;
    uint8_t *walls;   /* per cell, 1 << side; both cells of a wall have it; the edge is closed */
    uint8_t *terrain; /* per cell, BLOCKED or the cost of entering it */
    unsigned moves;   /* 4 or 8 */
    cell start;
    cell *goals;
    uint32_t goal_count, goal_capacity;
    rectangle *rooms;
    uint32_t room_count, room_capacity;
    cell *loot;
    uint32_t loot_count, loot_capacity;
    bool start_assumed, goals_assumed; /* a file named none; no part of the id */
    int32_t offset[8];                 /* from a cell to its neighbour */
    uint64_t row_reciprocal;           /* spares maze_y a division */

    /* Set by maze_finish. */
    uint8_t *exits; /* per cell, the directions of its legal moves, diagonals included */
    uint32_t open_count;
    bool has_thin_walls; /* between two open cells */
    bool has_costs;      /* some cell costs more than 1 */

    atomic_uint references;
    struct maze *base;             /* owns the cells, rooms and loot, if this maze does not */
    struct bit_grid *_Atomic bits; /* made on first use: see bit_grid.h */
} maze;

/* Whether a size is allowed; if not, the problem names the limit. */
bool maze_check_size(uint64_t width, uint64_t height, uint64_t max_cells, problem *error);

/* Open ground of cost 1 with 4 moves and no start or goal: every wall up, or just the edge. */
maze *maze_new(uint32_t width, uint32_t height, bool walled);

/* An unfinished copy, to change. */
maze *maze_copy(const maze *original);

/* Changes both cells. The outer edge stays closed. */
void maze_set_wall(maze *grid, cell at, direction side, bool closed);
void maze_add_goal(maze *grid, cell at);
void maze_add_room(maze *grid, rectangle room);
void maze_add_loot(maze *grid, cell at);

/* Gives a maze with no start or no goal the open cell nearest the top left or the bottom right.
 * Drops repeated goals. Fails if no cell is open, or the start or a goal is blocked. */
bool maze_finish(maze *grid, problem *error);

/* The part of maze_finish that sets `exits` and the fields after it. May be called again. */
void maze_derive_exits(maze *grid);

/* A finished maze that shares the cells of `base`. NO_CELL, 0 goals or 0 moves keep its own. */
maze *maze_with_ends(maze *base, cell start, const cell *goals, uint32_t goal_count, unsigned moves,
                     problem *error);

maze *maze_retain(maze *grid);
void maze_release(maze *grid); /* accepts NULL */

/* A hash of the content. Takes time in proportion to the cells. */
void maze_id(const maze *grid, char id[MAZE_ID_SIZE]);
size_t maze_bytes(const maze *grid);

/* The open cell nearest to a place, or NO_CELL. Works on an unfinished maze. */
cell maze_nearest_open(const maze *grid, uint32_t x, uint32_t y);

/* The direction from a cell to an adjacent one, whatever stands between; -1 if not adjacent. */
int maze_direction_to(const maze *grid, cell from, cell to);

/* A new [x, y]. */
json_t *cell_to_json(const maze *grid, cell at);

static inline cell maze_cell(const maze *grid, uint32_t x, uint32_t y) {
    return y * grid->width + x;
}

enum { ROW_RECIPROCAL_BITS = 42 };

static inline uint32_t maze_y(const maze *grid, cell at) {
    return (uint32_t)(at * grid->row_reciprocal >> ROW_RECIPROCAL_BITS);
}

static inline uint32_t maze_x(const maze *grid, cell at) {
    return at - maze_y(grid, at) * grid->width;
}

static inline cell maze_neighbour(const maze *grid, cell at, direction way) {
    return at + (uint32_t)grid->offset[way];
}

/* The sides of a cell that have a neighbour, wall or no wall. */
static inline unsigned maze_inner_sides(const maze *grid, cell at) {
    uint32_t x = maze_x(grid, at), y = maze_y(grid, at);
    return (unsigned)((y > 0) << NORTH | (x + 1 < grid->width) << EAST |
                      (y + 1 < grid->height) << SOUTH | (x > 0) << WEST);
}

static inline unsigned directions_for(unsigned moves) {
    return moves == 8 ? ALL_DIRECTIONS : ALL_SIDES;
}

/* The legal moves from a cell. A diagonal needs both ways round the corner open. */
static inline unsigned maze_exits(const maze *grid, cell at) {
    return grid->exits[at] & directions_for(grid->moves);
}

/* The sides with no wall and an open cell beyond. Works on an unfinished maze. */
static inline unsigned maze_open_sides(const maze *grid, cell at) {
    unsigned open = 0;
    if (grid->terrain[at] == BLOCKED) return 0;
    for (unsigned sides = ~grid->walls[at] & ALL_SIDES; sides;) {
        direction side = take_direction(&sides);
        if (grid->terrain[maze_neighbour(grid, at, side)] != BLOCKED) open |= 1U << side;
    }
    return open;
}

/* The cost of entering a cell by a move in some direction. */
static inline cost maze_entry_cost(const maze *grid, cell entered, direction way) {
    return grid->terrain[entered] * (way < NORTH_EAST ? COST_STRAIGHT : COST_DIAGONAL);
}

#endif
