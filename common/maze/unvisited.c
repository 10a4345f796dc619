#include "common/maze/unvisited.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

static size_t spare_cells(const maze *grid) {
    return grid->width + 1;
}

unvisited unvisited_new(const maze *grid) {
    size_t spare = spare_cells(grid), width = grid->width;
    uint16_t *cells = (uint16_t *)xcalloc(grid->cell_count + 2 * spare, sizeof *cells) + spare;
    for (uint32_t y = 0; y < grid->height; y++) {
        cell first = maze_cell(grid, 0, y);
        if (maze_is_rectangle(grid) && y > 1 && y + 1 < grid->height) {
            memcpy(cells + first, cells + width, width * sizeof *cells);
            continue;
        }
        for (cell at = first; at < first + width; at++)
            cells[at] = maze_is_absent(grid, at) ? 0 : UNVISITED | maze_inner_sides(grid, at);
    }
    return (unvisited){cells, grid, grid->sides == ALL_SIDES ? grid->width : 0};
}

void unvisited_free(unvisited todo) {
    free(todo.cells - spare_cells(todo.grid));
}

unsigned unvisited_sides_of_any(const uint16_t *cells, const maze *grid, cell at) {
    unsigned around = 0;
    if (grid->shape->repeats) {
        const int32_t *offset = grid->row_offset[maze_y(grid, at) % 2];
#pragma GCC unroll 8
        for (direction side = 0; side < 8; side++)
            around |= (cells + at)[offset[side]] & 256U << side;
    } else {
        for (unsigned sides = grid->inner[at]; sides;) {
            direction side = take_direction(&sides);
            around |= cells[maze_neighbour(grid, at, side)] & 256U << side;
        }
    }
    return around >> 8 & cells[at];
}
