#include "common/maze/unvisited.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

unvisited unvisited_new(const maze *grid) {
    size_t width = grid->width;
    uint8_t *cells = (uint8_t *)xcalloc(grid->cell_count + 2 * width, 1) + width;
    for (uint32_t y = 0; y < grid->height; y++) {
        uint8_t *row = cells + y * width;
        int sides = ALL_SIDES & ~((y == 0) << NORTH | (y + 1 == grid->height) << SOUTH);
        memset(row, UNVISITED | sides, width);
        row[0] &= ~(1 << WEST);
        row[width - 1] &= ~(1 << EAST);
    }
    return (unvisited){cells, grid->width};
}

void unvisited_free(unvisited todo) {
    free(todo.cells - todo.width);
}
