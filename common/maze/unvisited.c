#include "common/maze/unvisited.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

unvisited unvisited_new(const maze *grid) {
    size_t width = grid->width;
    uint16_t *cells = xmalloc(grid->cell_count, sizeof *cells);
    uint8_t *around = (uint8_t *)xcalloc(grid->cell_count + 2 * width, 1) + width;
    for (uint32_t y = 0; y < grid->height; y++) {
        cell first = maze_cell(grid, 0, y);
        if (grid->shape->repeats && !grid->absent && y > 2 && y + 1 < grid->height) {
            memcpy(cells + first, cells + first - 2 * width, width * sizeof *cells);
            memcpy(around + first, around + first - 2 * width, width);
            continue;
        }
        for (cell at = first; at < first + width; at++) {
            around[at] = (uint8_t)maze_inner_sides(grid, at);
            cells[at] = maze_is_absent(grid, at) ? 0 : UNVISITED | around[at];
        }
    }
    return (unvisited){cells, around, grid, grid->sides == ALL_SIDES ? grid->width : 0};
}

void unvisited_free(unvisited todo) {
    free(todo.cells);
    free(todo.around - todo.grid->width);
}

void tell_any_neighbours(uint8_t *around, const maze *grid, cell at) {
    unsigned sides = grid->inner[at];
    if (sides == grid->sides && grid->shape->repeats) {
        /* Clearing a side that the shape lacks does no harm, and spares a test. */
        const int32_t *offset = grid->row_offset[maze_y(grid, at) % 2];
#pragma GCC unroll 8
        for (direction side = 0; side < 8; side++)
            (around + at)[offset[side]] &= ~(1 << opposite(side));
        return;
    }
    while (sides) {
        direction side = take_direction(&sides);
        around[maze_neighbour(grid, at, side)] &= ~(1 << opposite(side));
    }
}
