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

typedef struct builder {
    maze *grid; /* a generator finds every wall up */
    generator_options options;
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

/* Removes an inner wall, and returns the cell beyond it. */
static inline cell build_passage(builder *build, cell at, direction side) {
    uint8_t *walls = build->grid->walls;
    cell next = maze_neighbour(build->grid, at, side);
    walls[at] &= ~(1 << side);
    walls[next] &= ~(1 << opposite(side));
    show(build, OP_CARVE, at, next);
    return next;
}

void build_wall(builder *build, cell at, direction side);

/* Removes every wall inside the area. */
void build_clearing(builder *build, rectangle area);

/* Does nothing if the cell has that cost already. */
void build_terrain(builder *build, cell at, uint8_t cell_cost);

/* Opens the whole maze, and then blocks each cell with that chance. */
void build_scatter(builder *build, double density);

/* Digs short tunnels until all open cells are connected. For a maze with no thin walls. */
void build_connections(builder *build);

static inline cell random_cell(builder *build) {
    return dice_below(&build->random, build->grid->cell_count);
}

/* One of a non-empty set of sides. */
static inline direction random_side(builder *build, unsigned sides) {
    return dice_bit_of_four(&build->random, sides);
}

/* An inner wall as one number: a cell and its side. */
static inline uint32_t wall_of(cell at, direction side) {
    return at << 2 | side;
}

static inline cell wall_cell(uint32_t wall) {
    return wall >> 2;
}

static inline direction wall_side(uint32_t wall) {
    return wall & 3;
}

#endif
