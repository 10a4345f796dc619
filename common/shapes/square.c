/* Squares of side 1. */
#include "common/shapes/rows.h"

uint32_t full_row(lattice cells, uint32_t y) {
    (void)y;
    return cells.width;
}

const char *compass_name(point at, direction side) {
    (void)at;
    static const char *const names[] = {"n", "e", "s", "w", "ne", "se", "sw", "nw"};
    return names[side];
}

point compass_step(point at, direction side) {
    return (point){at.x + (uint32_t)direction_dx[side], at.y + (uint32_t)direction_dy[side]};
}

static unsigned sides_of(point at) {
    (void)at;
    return ALL_SIDES;
}

static uint32_t distance(point from, point to) {
    return apart((int32_t)from.x, (int32_t)to.x) + apart((int32_t)from.y, (int32_t)to.y);
}

static xy extent(lattice cells) {
    return (xy){cells.width, cells.height};
}

static xy centre(lattice cells, point at) {
    (void)cells;
    return (xy){at.x + 0.5, at.y + 0.5};
}

static cell_edge edge(lattice cells, point at, direction side) {
    static const xy starts[] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    return straight_edge(side, centre(cells, at), starts[side], starts[square_tiling.after[side]]);
}

const tiling square_tiling = {
    .name = "square",
    .sides = ALL_SIDES,
    .repeats = true,
    .after = {EAST, SOUTH, WEST, NORTH},
    .longest_step = 1,
    .row_length = full_row,
    .sides_of = sides_of,
    .side_name = compass_name,
    .beyond = compass_step,
    .distance = distance,
    .extent = extent,
    .centre = centre,
    .edge = edge,
};
