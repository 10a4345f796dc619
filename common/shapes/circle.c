/* Rings, 1 thick, round a middle cell. y is the ring, and x counts clockwise from the top. A ring
 * has twice the cells of the one inside it whenever they would otherwise be wider than 1.57:
 *
 *     ring     0   1   2   3-4   5-8   9-16
 *     cells    1   4   8   16    32    64
 *
 * So a cell has one or two cells outside it, and the middle has four. Each of those has a direction
 * of its own, and the inward side of the outer cell is the opposite of that. */
#include "common/shapes/rows.h"

#define CLOCKWISE EAST
#define ANTICLOCKWISE WEST

static const direction outwards[] = {2, 6, 7, 5};
static const uint8_t outward_number[8] = {[2] = 0, [6] = 1, [7] = 2, [5] = 3};

/* The length of a ring, as a power of 2. */
static unsigned ring_power(uint32_t ring) {
    return ring < 2 ? 2 * ring : 34 - (unsigned)__builtin_clz(ring - 1);
}

uint32_t ring_length(uint32_t ring) {
    return 1U << ring_power(ring);
}

/* How many cells lie just outside each cell of a ring: 1, 2 or 4. */
static uint32_t fan(uint32_t ring) {
    return !ring ? 4 : ring & (ring - 1) ? 1 : 2;
}

static bool is_outward(point at, direction side) {
    return !at.y || side == outwards[0] || side == outwards[1];
}

static uint32_t row_length(lattice cells, uint32_t y) {
    (void)cells;
    return ring_length(y);
}

static unsigned sides_of(point at) {
    unsigned sides = 0;
    for (uint32_t i = 0; i < fan(at.y); i++)
        sides |= 1U << outwards[i];
    if (!at.y) return sides;
    direction inwards = opposite(outwards[at.x & (fan(at.y - 1) - 1)]);
    return sides | 1U << inwards | 1U << CLOCKWISE | 1U << ANTICLOCKWISE;
}

static const char *side_name(point at, direction side) {
    static const char *const outer[] = {"out", "out2", "out3", "out4"};
    if (is_outward(at, side)) return outer[outward_number[side]];
    return side == CLOCKWISE ? "cw" : side == ANTICLOCKWISE ? "ccw" : "in";
}

static point beyond(point at, direction side) {
    if (is_outward(at, side)) return (point){at.x * fan(at.y) + outward_number[side], at.y + 1};
    if (side != CLOCKWISE && side != ANTICLOCKWISE) return (point){at.x / fan(at.y - 1), at.y - 1};
    return (point){(side == CLOCKWISE ? at.x + 1 : at.x - 1) & (ring_length(at.y) - 1), at.y};
}

/* A best route goes straight in to some ring, round that, and straight out. Of the rings of one
 * length, only the outermost is worth trying. */
static uint32_t distance(point from, point to) {
    uint32_t best = from.y + to.y;
    unsigned from_power = ring_power(from.y), to_power = ring_power(to.y);
    for (uint32_t ring = from.y < to.y ? from.y : to.y; ring; ring = ring_length(ring) / 8) {
        uint32_t moves = from.y + to.y - 2 * ring;
        if (moves >= best) break;
        unsigned power = ring_power(ring);
        uint32_t round =
            apart((int32_t)(from.x >> (from_power - power)), (int32_t)(to.x >> (to_power - power)));
        moves += 2 * round > 1U << power ? (1U << power) - round : round;
        if (moves < best) best = moves;
    }
    return best;
}

static xy extent(lattice cells) {
    return (xy){2.0 * cells.height - 1, 2.0 * cells.height - 1};
}

static xy polar(lattice cells, double radius, double turn) {
    xy unit = unit_at_turn(turn);
    double middle = cells.height - 0.5;
    return (xy){middle + radius * unit.x, middle + radius * unit.y};
}

static xy centre(lattice cells, point at) {
    return polar(cells, at.y, (at.x + 0.5) / ring_length(at.y));
}

static cell_edge arc(lattice cells, direction side, double radius, double from, double to) {
    return (cell_edge){side, polar(cells, radius, from), polar(cells, radius, to), radius, from,
                       to};
}

static cell_edge spoke(lattice cells, direction side, double turn, double from, double to) {
    return (cell_edge){
        .side = side, .from = polar(cells, from, turn), .to = polar(cells, to, turn)};
}

static cell_edge edge(lattice cells, point at, direction side) {
    double span = 1.0 / ring_length(at.y), first = at.x * span, last = first + span;
    double inner = at.y - 0.5, outer = at.y + 0.5;
    if (is_outward(at, side)) {
        double part = span / fan(at.y), from = first + outward_number[side] * part;
        return arc(cells, side, outer, from, from + part);
    }
    if (side == CLOCKWISE) return spoke(cells, side, last, outer, inner);
    if (side == ANTICLOCKWISE) return spoke(cells, side, first, inner, outer);
    return arc(cells, side, inner, last, first);
}

const tiling circle_tiling = {
    .name = "circle",
    .sides = ALL_DIRECTIONS,
    .after = {[2] = 6,
              [6] = CLOCKWISE,
              [CLOCKWISE] = 0,
              [0] = 4,
              [4] = 7,
              [7] = 5,
              [5] = ANTICLOCKWISE,
              [ANTICLOCKWISE] = 2},
    .longest_step = 1.5708,
    .row_length = row_length,
    .sides_of = sides_of,
    .side_name = side_name,
    .beyond = beyond,
    .distance = distance,
    .extent = extent,
    .centre = centre,
    .edge = edge,
};
