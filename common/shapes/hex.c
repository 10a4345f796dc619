/* Hexagons with a corner at the top, 1 across. Odd rows lie half a cell to the right:
 *
 *     0,0   1,0   2,0
 *        0,1   1,1   2,1
 *     0,2   1,2   2,2
 */
#include "common/shapes/rows.h"

#define RADIUS (1 / ROOT_3)

enum { SIX_SIDES = ALL_DIRECTIONS & ~(1 << NORTH | 1 << SOUTH) };

static unsigned sides_of(point at) {
    (void)at;
    return SIX_SIDES;
}

static point beyond(point at, direction side) {
    static const int8_t across[2][8] = {{0, 1, 0, -1, 0, 0, -1, -1}, {0, 1, 0, -1, 1, 1, 0, 0}};
    return (point){at.x + (uint32_t)across[at.y & 1][side], at.y + (uint32_t)direction_dy[side]};
}

/* Each change of row also brings half a cell sideways for nothing. */
static uint32_t distance(point from, point to) {
    uint32_t rows = apart((int32_t)from.y, (int32_t)to.y);
    uint32_t halves = apart((int32_t)(2 * from.x + from.y % 2), (int32_t)(2 * to.x + to.y % 2));
    return halves > rows ? (rows + halves) / 2 : rows;
}

static xy extent(lattice cells) {
    return (xy){cells.width + (cells.height > 1 ? 0.5 : 0), (1.5 * cells.height + 0.5) * RADIUS};
}

static xy centre(lattice cells, point at) {
    (void)cells;
    return (xy){at.x + (at.y % 2 ? 1 : 0.5), (1.5 * at.y + 1) * RADIUS};
}

static cell_edge edge(lattice cells, point at, direction side) {
    static const xy starts[8] = {
        [NORTH_EAST] = {0, -RADIUS},      [EAST] = {0.5, -RADIUS / 2},
        [SOUTH_EAST] = {0.5, RADIUS / 2}, [SOUTH_WEST] = {0, RADIUS},
        [WEST] = {-0.5, RADIUS / 2},      [NORTH_WEST] = {-0.5, -RADIUS / 2}};
    return straight_edge(side, centre(cells, at), starts[side], starts[hex_tiling.after[side]]);
}

const tiling hex_tiling = {
    .name = "hex",
    .sides = SIX_SIDES,
    .repeats = true,
    .after = {[NORTH_EAST] = EAST,
              [EAST] = SOUTH_EAST,
              [SOUTH_EAST] = SOUTH_WEST,
              [SOUTH_WEST] = WEST,
              [WEST] = NORTH_WEST,
              [NORTH_WEST] = NORTH_EAST},
    .longest_step = 1,
    .row_length = full_row,
    .sides_of = sides_of,
    .side_name = compass_name,
    .beyond = beyond,
    .distance = distance,
    .extent = extent,
    .centre = centre,
    .edge = edge,
};
