/* What the shapes with straight, full rows have in common. Any thread. */
#ifndef COMMON_SHAPES_ROWS_H
#define COMMON_SHAPES_ROWS_H

#include "common/shapes/shape.h"

#define ROOT_3 1.7320508075688772

uint32_t full_row(lattice cells, uint32_t y);
const char *compass_name(point at, direction side);
point compass_step(point at, direction side);

/* `from` and `to` are measured from the centre. */
static inline cell_edge straight_edge(direction side, xy centre, xy from, xy to) {
    return (cell_edge){.side = side,
                       .from = {centre.x + from.x, centre.y + from.y},
                       .to = {centre.x + to.x, centre.y + to.y}};
}

static inline uint32_t apart(int32_t a, int32_t b) {
    return (uint32_t)(a > b ? a - b : b - a);
}

#endif
