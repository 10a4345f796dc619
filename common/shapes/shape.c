#include "common/shapes/shape.h"

#include <string.h>

const tiling *const tilings[] = {&square_tiling, &hex_tiling, &triangle_tiling, &circle_tiling,
                                 NULL};
const char *const shape_names[] = {"square", "hex", "triangle", "circle", NULL};

const tiling *tiling_named(const char *name) {
    for (const tiling *const *row = tilings; *row; row++)
        if (strcmp((*row)->name, name) == 0) return *row;
    return NULL;
}

unsigned lattice_inner_sides(lattice cells, point at) {
    unsigned sides = cells.shape->sides_of(at), inner = 0;
    bool is_far_from_edges = at.x - 1 < cells.width - 2 && at.y - 1 < cells.height - 2 &&
                             cells.width > 2 && cells.height > 2;
    if (is_far_from_edges) return sides;
    while (sides) {
        direction side = take_direction(&sides);
        inner |= (unsigned)lattice_has(cells, cells.shape->beyond(at, side)) << side;
    }
    return inner;
}

int lattice_direction_to(lattice cells, point from, point to) {
    unsigned ways = cells.shape == &square_tiling ? ALL_DIRECTIONS : cells.shape->sides_of(from);
    while (ways) {
        direction way = take_direction(&ways);
        point next = cells.shape->beyond(from, way);
        if (next.x == to.x && next.y == to.y) return (int)way;
    }
    return -1;
}

direction side_after(const tiling *shape, direction side, unsigned sides, bool clockwise) {
    direction found = side;
    for (direction next = shape->after[side]; next != side; next = shape->after[next]) {
        if (!(sides >> next & 1)) continue;
        found = next;
        if (clockwise) break;
    }
    return found;
}

unsigned lattice_outline(lattice cells, point at, cell_edge edges[MAX_CELL_SIDES]) {
    unsigned sides = cells.shape->sides_of(at), count = 0;
    direction first = (direction)__builtin_ctz(sides), side = first;
    do {
        edges[count++] = cells.shape->edge(cells, at, side);
        side = side_after(cells.shape, side, sides, true);
    } while (side != first);
    return count;
}

/* Taylor's series, within an eighth of a turn of the nearest quarter. */
xy unit_at_turn(double turn) {
    int64_t quarters = (int64_t)(4 * turn + (turn < 0 ? -0.5 : 0.5));
    double angle = (turn - (double)quarters / 4) * 6.283185307179586, sine = 1, cosine = 1;
    for (int power = 16; power > 0; power -= 2) {
        sine = 1 - sine * angle * angle / (power * (power + 1));
        cosine = 1 - cosine * angle * angle / (power * (power - 1));
    }
    sine *= angle;
    const xy turned[] = {{sine, -cosine}, {cosine, sine}, {-sine, cosine}, {-cosine, -sine}};
    return turned[quarters & 3];
}
