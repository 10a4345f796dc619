/* A maze: thin walls and blocked cells, a cost per cell, a start, goals, rooms and loot, on any
 * shape of cell. A cell that a mask or a short ring leaves out is absent: it is blocked and walled
 * in, and nothing may dig there.
 *
 * Whoever calls maze_new fills the maze in and then calls maze_finish. From then on it never
 * changes, and any thread may read, retain and release it. */
#ifndef COMMON_MAZE_MAZE_H
#define COMMON_MAZE_MAZE_H

#include "common/base/problem.h"
#include "common/shapes/shape.h"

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
    const tiling *shape;
    /* Per cell, those of the shape's sides that are shut. Both cells of a wall have it. The outer
     * edge is shut, and so is a side that this cell does not have. */
    uint8_t *walls;
    uint8_t *terrain; /* per cell, BLOCKED or the cost of entering it */
    unsigned moves; /* 4 for through sides only, whatever the shape; on squares, 8 adds diagonals */
    cell start;
    cell *goals;
    uint32_t goal_count, goal_capacity;
    rectangle *rooms;
    uint32_t room_count, room_capacity;
    cell *loot;
    uint32_t loot_count, loot_capacity;
    bool start_assumed, goals_assumed; /* a file named none; no part of the id */

    /* Fixed when it is made. */
    bool *absent; /* per cell; NULL if none is */
    uint8_t
        *inner; /* per cell, its sides with a neighbour; NULL for a whole rectangle of squares */
    uint32_t present_count;
    bool is_masked;
    unsigned sides;           /* the shape's */
    int32_t offset[8];        /* from a cell to its neighbour, or UNSTEADY */
    int32_t row_offset[2][8]; /* the same in even and in odd rows, where those differ */
    cost move_cost[8];        /* into a cell of cost 1 */
    uint64_t row_reciprocal;  /* spares maze_y a division */

    /* Set by maze_finish. */
    uint8_t *exits; /* per cell, the directions of its legal moves, diagonals included */
    uint32_t open_count;
    bool has_thin_walls; /* between two open cells */
    bool has_costs;      /* some cell costs more than 1 */

    atomic_uint references;
    struct maze *base;             /* owns the cells, rooms and loot, if this maze does not */
    struct bit_grid *_Atomic bits; /* made on first use: see bit_grid.h */
    struct landmarks *_Atomic landmarks[2]; /* the same, for 4 and 8 moves; one block each */
    _Atomic size_t cached_bytes;            /* of those */
} maze;

/* Whether a size is allowed; if not, the problem names the limit. */
bool maze_check_size(uint64_t width, uint64_t height, uint64_t max_cells, problem *error);

/* Open ground of cost 1 with 4 moves and no start or goal: every wall up, or just the edge. */
maze *maze_new(uint32_t width, uint32_t height, bool walled);

/* Whether the width suits the shape and the height. */
bool maze_check_lattice(lattice cells, problem *error);

/* Like maze_new with every wall up. `absent` is NULL, or says for each cell whether a mask leaves
 * it out. */
maze *maze_new_on(lattice cells, const bool *absent);

/* An unfinished copy, to change. */
maze *maze_copy(const maze *original);

/* Changes both cells. The outer edge stays closed. */
void maze_set_wall(maze *grid, cell at, direction side, bool closed);
void maze_add_goal(maze *grid, cell at);
void maze_add_room(maze *grid, rectangle room);
void maze_add_loot(maze *grid, cell at);

/* Gives a maze with no start or no goal the usual one: see places.h.
 * Drops repeated goals. Fails if no cell is open, or the start or a goal is blocked. */
bool maze_finish(maze *grid, problem *error);

/* The part of maze_finish that shuts the outer edge and blocks the absent cells. */
void maze_close_edge(maze *grid);

/* The part of maze_finish that sets `exits` and the fields after it. May be called again. */
void maze_derive_exits(maze *grid);

/* Mends `exits` round a cell whose terrain or walls have changed, but not the fields after it. */
void maze_refresh_exits(maze *grid, cell at);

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

static inline point maze_point(const maze *grid, cell at) {
    return (point){maze_x(grid, at), maze_y(grid, at)};
}

static inline lattice maze_lattice(const maze *grid) {
    return (lattice){grid->shape, grid->width, grid->height};
}

static inline bool maze_is_square(const maze *grid) {
    return grid->shape == &square_tiling;
}

/* Squares, with none absent. */
static inline bool maze_is_rectangle(const maze *grid) {
    return !grid->inner;
}

static inline bool maze_is_absent(const maze *grid, cell at) {
    return grid->absent && grid->absent[at];
}

static inline xy maze_centre(const maze *grid, cell at) {
    return grid->shape->centre(maze_lattice(grid), maze_point(grid, at));
}

/* An offset that makes any cell negative, so that squares pay one jump for the other shapes. */
enum { UNSTEADY = INT32_MIN };
__attribute__((pure, cold)) cell maze_unsteady_neighbour(const maze *grid, cell at, direction way);

/* There must be one that way. */
static inline cell maze_neighbour(const maze *grid, cell at, direction way) {
    int32_t next = (int32_t)at + grid->offset[way];
    if (__builtin_expect(next >= 0, 1)) return (cell)next;
    next = (int32_t)at + grid->row_offset[maze_y(grid, at) % 2][way];
    return next >= 0 ? (cell)next : maze_unsteady_neighbour(grid, at, way);
}

/* The sides of a cell that have a neighbour, wall or no wall. */
static inline unsigned maze_inner_sides(const maze *grid, cell at) {
    if (grid->inner) return grid->inner[at];
    uint32_t x = maze_x(grid, at), y = maze_y(grid, at);
    return (unsigned)((y > 0) << NORTH | (x + 1 < grid->width) << EAST |
                      (y + 1 < grid->height) << SOUTH | (x > 0) << WEST);
}

/* The directions in which one may move, on any shape. */
static inline unsigned maze_directions(const maze *grid, unsigned moves) {
    return moves == 8 ? ALL_DIRECTIONS : grid->sides;
}

static inline bool maze_is_diagonal(const maze *grid, direction way) {
    return !(grid->sides >> way & 1);
}

/* The legal moves from a cell. A diagonal needs both ways round the corner open. */
static inline unsigned maze_exits(const maze *grid, cell at) {
    return grid->exits[at] & maze_directions(grid, grid->moves);
}

/* The sides with no wall and an open cell beyond. Works on an unfinished maze. */
static inline unsigned maze_open_sides(const maze *grid, cell at) {
    unsigned open = 0;
    if (grid->terrain[at] == BLOCKED) return 0;
    for (unsigned sides = ~grid->walls[at] & grid->sides; sides;) {
        direction side = take_direction(&sides);
        if (grid->terrain[maze_neighbour(grid, at, side)] != BLOCKED) open |= 1U << side;
    }
    return open;
}

/* The cost of entering a cell by a move in some direction. */
static inline cost maze_entry_cost(const maze *grid, cell entered, direction way) {
    return grid->terrain[entered] * grid->move_cost[way];
}

#endif
