#include "common/formats/border.h"

#include "common/base/memory.h"

/* Clockwise from the top left, for a maze of at least 2x2. */
static cell border_cell(const maze *grid, uint32_t step) {
    uint32_t right = grid->width - 1, bottom = grid->height - 1;
    step %= 2 * (right + bottom);
    if (step < right) return maze_cell(grid, step, 0);
    if (step < right + bottom) return maze_cell(grid, right, step - right);
    if (step < 2 * right + bottom) return maze_cell(grid, 2 * right + bottom - step, bottom);
    return maze_cell(grid, 0, 2 * (right + bottom) - step);
}

border border_of(const maze *grid) {
    border edge = {.first = NO_CELL};
    if (grid->width < 2 || grid->height < 2) return edge;
    edge.length = 2 * (grid->width + grid->height - 2);
    for (uint32_t step = 1; step <= edge.length; step++) {
        bool is_open = grid->terrain[border_cell(grid, step)] != BLOCKED;
        edge.blocked += !is_open;
        if (!is_open || grid->terrain[border_cell(grid, step - 1)] != BLOCKED) continue;
        uint32_t width = 1;
        while (grid->terrain[border_cell(grid, step + width)] != BLOCKED)
            width++;
        cell middle = border_cell(grid, step + width / 2);
        edge.first = LESSER(edge.first, middle);
        edge.last = GREATER(edge.last, middle);
        edge.gaps++;
    }
    return edge;
}

uint32_t border_count_open(const maze *grid, cell first, uint32_t count, uint32_t stride) {
    uint32_t open = 0;
    for (uint32_t i = 0; i < count; i++)
        open += grid->terrain[first + i * stride] != BLOCKED;
    return open;
}
