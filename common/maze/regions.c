#include "common/maze/regions.h"

#include "common/base/memory.h"

#include <stdlib.h>

uint32_t maze_flood(const maze *grid, cell from, bool *reached, cell *found) {
    uint32_t count = 0;
    reached[from] = true;
    found[count++] = from;
    for (uint32_t i = 0; i < count; i++) {
        cell at = found[i];
        if (grid->terrain[at] == BLOCKED) continue;
        for (unsigned sides = ~grid->walls[at] & grid->sides; sides;) {
            cell next = maze_neighbour(grid, at, take_direction(&sides));
            if (reached[next] || grid->terrain[next] == BLOCKED) continue;
            found[count++] = next;
            reached[next] = true;
        }
    }
    return count;
}

uint32_t maze_region_count(const maze *grid) {
    bool *reached = xcalloc(grid->cell_count, sizeof *reached);
    cell *found = xmalloc(grid->cell_count, sizeof *found);
    uint32_t regions = 0;
    for (cell at = 0; at < grid->cell_count; at++) {
        if (reached[at] || grid->terrain[at] == BLOCKED) continue;
        maze_flood(grid, at, reached, found);
        regions++;
    }
    free(found);
    free(reached);
    return regions;
}
