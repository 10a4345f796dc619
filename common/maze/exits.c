/* Works out every cell's legal moves once, so that no solver looks at walls or edges. The loops
 * have no branches and go by whole rows, which lets the compiler use vector instructions. */
#include "common/base/memory.h"
#include "common/maze/maze.h"

#include <stdlib.h>
#include <string.h>

/* Row `y` of an array, or `outside` beyond the edge. */
static const uint8_t *row_of(const maze *grid, const uint8_t *cells, int64_t y,
                             const uint8_t *outside) {
    return y >= 0 && y < grid->height ? cells + y * grid->width : outside;
}

/* Fills `sides`, which has a spare byte at each end, with the straight moves of a row. */
static void derive_sides(maze *grid, uint32_t y, const uint8_t *outside, uint8_t *restrict sides) {
    const uint8_t *above = row_of(grid, grid->terrain, (int64_t)y - 1, outside);
    const uint8_t *below = row_of(grid, grid->terrain, y + 1, outside);
    const uint8_t *here = grid->terrain + (size_t)y * grid->width;
    const uint8_t *walls = grid->walls + (size_t)y * grid->width;
    size_t width = grid->width;
    for (size_t x = 0; x < width; x++)
        sides[x] = (above[x] ? 1 << NORTH : 0) | (below[x] ? 1 << SOUTH : 0);
    for (size_t x = 0; x + 1 < width; x++)
        sides[x] |= here[x + 1] ? 1 << EAST : 0;
    for (size_t x = 1; x < width; x++)
        sides[x] |= here[x - 1] ? 1 << WEST : 0;

    uint32_t open = 0;
    uint8_t thin_walls = 0, costs = 0;
    for (size_t x = 0; x < width; x++) {
        uint8_t to_open_cells = sides[x] & (here[x] ? ALL_SIDES : 0);
        thin_walls |= to_open_cells & walls[x];
        costs |= here[x] & ~1;
        open += here[x] != BLOCKED;
        sides[x] = to_open_cells & ~walls[x];
    }
    grid->open_count += open;
    grid->has_thin_walls |= thin_walls != 0;
    grid->has_costs |= costs != 0;
}

/* Whether both ways round a corner are open, as the bit of that diagonal. */
static inline uint8_t corner(uint8_t here, uint8_t beside, direction across, uint8_t beyond,
                             direction along, direction diagonal) {
    uint8_t open = here & ((beyond & 1 << across) | (beside & 1 << along));
    return open == (1 << across | 1 << along) ? 1 << diagonal : 0;
}

static void add_diagonals(const uint8_t *above, const uint8_t *here, const uint8_t *below,
                          uint8_t *restrict exits, ptrdiff_t width) {
    for (ptrdiff_t x = 0; x < width; x++)
        exits[x] = here[x] | corner(here[x], here[x + 1], EAST, above[x], NORTH, NORTH_EAST) |
                   corner(here[x], here[x + 1], EAST, below[x], SOUTH, SOUTH_EAST) |
                   corner(here[x], here[x - 1], WEST, below[x], SOUTH, SOUTH_WEST) |
                   corner(here[x], here[x - 1], WEST, above[x], NORTH, NORTH_WEST);
}

static void close_outline(maze *grid) {
    uint8_t *walls = grid->walls, *terrain = grid->terrain, sides = (uint8_t)grid->sides;
    const uint8_t *inner = grid->inner;
    const bool *absent = grid->absent;
    size_t count = grid->cell_count;
    for (size_t at = 0; at < count; at++)
        walls[at] = (walls[at] | (uint8_t)~inner[at]) & sides;
    for (size_t at = 0; absent && at < count; at++)
        if (absent[at]) terrain[at] = BLOCKED;
}

void maze_close_edge(maze *grid) {
    if (!maze_is_rectangle(grid)) {
        close_outline(grid);
        return;
    }
    for (uint32_t x = 0; x < grid->width; x++) {
        grid->walls[x] |= 1 << NORTH;
        grid->walls[maze_cell(grid, x, grid->height - 1)] |= 1 << SOUTH;
    }
    for (uint32_t y = 0; y < grid->height; y++) {
        grid->walls[maze_cell(grid, 0, y)] |= 1 << WEST;
        grid->walls[maze_cell(grid, grid->width - 1, y)] |= 1 << EAST;
    }
}

/* Other shapes have no diagonals, and go a cell at a time. */
static void derive_by_cells(maze *grid) {
    const uint8_t *terrain = grid->terrain, *walls = grid->walls;
    size_t count = grid->cell_count;
    uint8_t *exits = memcpy(grid->exits, grid->inner, count), costs = 0, thin_walls = 0;
    uint32_t blocked = 0;
    for (size_t at = 0; at < count; at++) {
        blocked += terrain[at] == BLOCKED;
        costs |= terrain[at] & ~1;
    }
    for (cell at = 0; blocked && at < count; at++) {
        if (terrain[at] != BLOCKED) continue;
        exits[at] = 0;
        for (unsigned sides = grid->inner[at]; sides;) {
            direction side = take_direction(&sides);
            exits[maze_neighbour(grid, at, side)] &= ~(1 << opposite(side));
        }
    }
    for (size_t at = 0; at < count; at++) {
        thin_walls |= exits[at] & walls[at];
        exits[at] &= ~walls[at];
    }
    grid->open_count = grid->cell_count - blocked;
    grid->has_costs = costs;
    grid->has_thin_walls = thin_walls;
}

static void refresh_cell(maze *grid, cell at) {
    unsigned sides = maze_open_sides(grid, at), exits = sides;
    for (direction side = NORTH; maze_is_square(grid) && side <= WEST; side++) {
        direction next = (side + 1) % 4;
        if (sides >> side & sides >> next & 1 &&
            maze_open_sides(grid, maze_neighbour(grid, at, side)) >> next &
                maze_open_sides(grid, maze_neighbour(grid, at, next)) >> side & 1)
            exits |= 1U << (NORTH_EAST + side);
    }
    grid->exits[at] = (uint8_t)exits;
}

void maze_refresh_exits(maze *grid, cell at) {
    refresh_cell(grid, at);
    point here = maze_point(grid, at);
    for (unsigned ways = maze_is_square(grid) ? ALL_DIRECTIONS : grid->inner[at]; ways;) {
        point next = grid->shape->beyond(here, take_direction(&ways));
        if (lattice_has(maze_lattice(grid), next))
            refresh_cell(grid, maze_cell(grid, next.x, next.y));
    }
}

void maze_derive_exits(maze *grid) {
    grid->exits = xrealloc(grid->exits, grid->cell_count, 1);
    if (!maze_is_square(grid)) {
        derive_by_cells(grid);
        return;
    }
    grid->open_count = 0;
    grid->has_thin_walls = grid->has_costs = false;

    size_t pitch = grid->width + 2;
    uint8_t *rows = xcalloc(4, pitch);
    const uint8_t *outside = rows + 3 * pitch + 1;
    uint8_t *above = rows + 1, *here = above + pitch, *below = here + pitch;
    derive_sides(grid, 0, outside, here);
    for (uint32_t y = 0; y < grid->height; y++) {
        bool last = y + 1 == grid->height;
        if (!last) derive_sides(grid, y + 1, outside, below);
        add_diagonals(above, here, last ? outside : below, grid->exits + (size_t)y * grid->width,
                      grid->width);
        uint8_t *spare = above;
        above = here;
        here = below;
        below = spare;
    }
    free(rows);
}
