/* Triangles with sides of the square root of 3, so that their centres are 1 apart. Where x + y is
 * even a cell points up and has no north side; the others point down and have no south side. */
#include "common/shapes/rows.h"

#define HALF_SIDE (ROOT_3 / 2)

static bool points_up(point at) {
    return (at.x + at.y) % 2 == 0;
}

static unsigned sides_of(point at) {
    return ALL_SIDES & ~(1U << (points_up(at) ? NORTH : SOUTH));
}

/* The lines of the grid run three ways, and every move crosses exactly one line. */
static uint32_t distance(point from, point to) {
    enum { EVEN_MARGIN = 1 << 16 }; /* keeps x - y above 0 */
    return apart((int32_t)from.y, (int32_t)to.y) +
           apart((int32_t)(from.x + from.y) / 2, (int32_t)(to.x + to.y) / 2) +
           apart((int32_t)(EVEN_MARGIN + from.x - from.y + 1) / 2,
                 (int32_t)(EVEN_MARGIN + to.x - to.y + 1) / 2);
}

static xy extent(lattice cells) {
    return (xy){(cells.width + 1) * HALF_SIDE, 1.5 * cells.height};
}

static xy centre(lattice cells, point at) {
    (void)cells;
    return (xy){(at.x + 1) * HALF_SIDE, 1.5 * at.y + (points_up(at) ? 1 : 0.5)};
}

static cell_edge edge(lattice cells, point at, direction side) {
    static const xy starts[2][4] = {
        {[NORTH] = {-HALF_SIDE, -0.5}, [EAST] = {HALF_SIDE, -0.5}, [WEST] = {0, 1}},
        {[EAST] = {0, -1}, [SOUTH] = {HALF_SIDE, 0.5}, [WEST] = {-HALF_SIDE, 0.5}}};
    const xy *start = starts[points_up(at)];
    direction next = side_after(&triangle_tiling, side, sides_of(at), true);
    return straight_edge(side, centre(cells, at), start[side], start[next]);
}

const tiling triangle_tiling = {
    .name = "triangle",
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
