/* What every generator works with. The build_ calls change the maze and the show_ calls only draw
 * the algorithm's working state; both report to the sink if there is one. Lives for one
 * recipe_build, on its thread. */
#ifndef COMMON_GENERATORS_BUILDER_H
#define COMMON_GENERATORS_BUILDER_H

#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/events/sink.h"
#include "common/generators/generator.h"

#include <stdlib.h>

#define ALWAYS_INLINE inline __attribute__((always_inline))

typedef struct builder {
    maze *grid;             /* a generator finds every wall up */
    const generator *maker; /* or NULL */
    generator_options options;
    uint32_t room_min, room_max;
    dice random;
    uint64_t work, budget; /* work is counted by those whose time has no bound in cells */
    sink *out;
} builder;

static inline bool is_watched(const builder *build) {
    return __builtin_expect(build->out != NULL, 0);
}

static inline bool build_over_budget(const builder *build) {
    return build->work > build->budget || (is_watched(build) && build->out->overflowed);
}

static inline uint64_t build_work_left(const builder *build) {
    return build->budget - LESSER(build->work, build->budget);
}

static inline void show(builder *build, event_op op, cell at, uint32_t value) {
    if (is_watched(build)) sink_add(build->out, event_of(op, at, value));
}

static inline void end_step(builder *build) {
    if (is_watched(build)) sink_end_step(build->out);
}

static inline void show_mark(builder *build, cell at, cell_mark mark) {
    show(build, OP_MARK, at, mark);
}

static inline void show_area(builder *build, event_op op, rectangle area) {
    show(build, op, maze_cell(build->grid, area.x, area.y),
         maze_cell(build->grid, area.x + area.width - 1, area.y + area.height - 1));
}

static inline void show_row(builder *build, uint32_t y) {
    show_area(build, OP_FOCUS, (rectangle){0, y, build->grid->width, 1});
}

static inline rectangle whole_maze(const maze *grid) {
    return (rectangle){0, 0, grid->width, grid->height};
}

static inline bool is_within(const maze *grid, rectangle area, cell at) {
    return maze_x(grid, at) - area.x < area.width && maze_y(grid, at) - area.y < area.height;
}

/* Removes an inner wall, and returns the cell beyond it. */
static inline cell build_passage(builder *build, cell at, direction side) {
    uint8_t *walls = build->grid->walls;
    cell next = maze_neighbour(build->grid, at, side);
    walls[at] &= ~(1 << side);
    walls[next] &= ~(1 << opposite(side));
    show(build, OP_CARVE, at, next);
    return next;
}

/* Puts up an inner wall. */
void build_wall(builder *build, cell at, direction side);

/* Removes every wall inside the area. */
void build_clearing(builder *build, rectangle area);

/* Does nothing if the cell has that cost already, or is absent. */
void build_terrain(builder *build, cell at, uint8_t cell_cost);

/* Opens the whole maze, and then blocks each cell with that chance. */
void build_scatter(builder *build, double density);

/* Digs short tunnels until all open cells are connected. For a maze with no thin walls. */
void build_connections(builder *build);

static inline cell random_cell(builder *build) {
    for (;;) {
        cell at = dice_below(&build->random, build->grid->cell_count);
        if (!maze_is_absent(build->grid, at)) return at;
    }
}

direction random_side_of_eight(builder *build, unsigned sides);

/* One of a non-empty set of sides. */
static inline direction random_side(builder *build, unsigned sides) {
    if (__builtin_expect(build->grid->sides != ALL_SIDES, 0))
        return random_side_of_eight(build, sides);
    return dice_bit_of_four(&build->random, sides);
}

static inline size_t most_inner_walls(const maze *grid) {
    return (size_t)grid->cell_count * (grid->sides == ALL_SIDES ? 2 : 3);
}

/* An inner wall as one number: a cell and its side. */
static inline uint32_t wall_of(cell at, direction side) {
    return at << 3 | side;
}

static inline cell wall_cell(uint32_t wall) {
    return wall >> 3;
}

static inline direction wall_side(uint32_t wall) {
    return wall & 7;
}

#endif
