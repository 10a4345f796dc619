/* Fractal tessellation: copy the maze so far three times, and open three of the four seams between
 * the tiles. Fewer would shut a tile off, and the fourth would make a loop.
 *
 *     +---+       +---+---+
 *     | A |   >   | A   A |
 *     +---+       +-- + --+
 *                 | A | A |
 *                 +---+---+
 *
 * Sets of connected cells decide which walls may open, as in kruskal.c. Between four whole tiles
 * that is exactly three gaps, and it also mends the copies that the edge cuts off. */
#include "common/base/sets.h"
#include "common/generators/builder.h"

/* Removes a wall, unless that would make a loop. */
static void join(builder *build, int32_t *sets, cell at, direction side) {
    uint32_t here = sets_find(sets, at);
    uint32_t beyond = sets_find(sets, maze_neighbour(build->grid, at, side));
    if (here == beyond) return;
    sets_join(sets, here, beyond);
    build_passage(build, at, side);
    end_step(build);
}

/* The copy is the part of a tile at (left, top) that lies within `area`. */
static void copy_tile(builder *build, int32_t *sets, uint32_t tile, uint32_t left, uint32_t top,
                      rectangle area) {
    const maze *grid = build->grid;
    if (left >= area.width || top >= area.height) return;
    rectangle copy = {left, top, LESSER(tile, area.width - left), LESSER(tile, area.height - top)};
    show_area(build, OP_FOCUS, copy);
    for (uint32_t y = 0; y < copy.height; y++) {
        for (uint32_t x = 0; x < copy.width; x++) {
            uint8_t walls = grid->walls[maze_cell(grid, x, y)];
            cell at = maze_cell(grid, left + x, top + y);
            if (!(walls & 1 << EAST) && x + 1 < copy.width) join(build, sets, at, EAST);
            if (!(walls & 1 << SOUTH) && y + 1 < copy.height) join(build, sets, at, SOUTH);
        }
    }
}

static void join_seams(builder *build, int32_t *sets, uint32_t tile, rectangle area) {
    uint32_t *walls = xmalloc(area.width + area.height, sizeof *walls), count = 0;
    for (uint32_t y = 0; y < area.height && tile < area.width; y++)
        walls[count++] = wall_of(maze_cell(build->grid, tile, y), WEST);
    for (uint32_t x = 0; x < area.width && tile < area.height; x++)
        walls[count++] = wall_of(maze_cell(build->grid, x, tile), NORTH);
    dice_shuffle(&build->random, walls, count);
    for (uint32_t i = 0; i < count; i++)
        join(build, sets, wall_cell(walls[i]), wall_side(walls[i]));
    free(walls);
}

/* A piece that was cut loose touches the cut, so the last row and column reach them all. */
static void join_loose_pieces(builder *build, int32_t *sets, rectangle area) {
    for (uint32_t y = 1; y < area.height; y++)
        join(build, sets, maze_cell(build->grid, area.width - 1, y), NORTH);
    for (uint32_t x = 1; x < area.width; x++)
        join(build, sets, maze_cell(build->grid, x, area.height - 1), WEST);
}

static void generate(builder *build) {
    const maze *grid = build->grid;
    int32_t *sets = sets_new(grid->cell_count);
    for (uint32_t tile = 1; tile < grid->width || tile < grid->height; tile *= 2) {
        rectangle area = {0, 0, LESSER(2 * tile, grid->width), LESSER(2 * tile, grid->height)};
        copy_tile(build, sets, tile, tile, 0, area);
        copy_tile(build, sets, tile, 0, tile, area);
        copy_tile(build, sets, tile, tile, tile, area);
        show_area(build, OP_FOCUS, area);
        join_seams(build, sets, tile, area);
        join_loose_pieces(build, sets, area);
    }
    free(sets);
}

const generator tessellation_generator = {
    .name = "tessellation",
    .title = "Fractal tessellation",
    .summary = "Starts with one cell, and doubles the maze again and again: three copies go beside "
               "and below it, and three gaps join the four. Copies that overhang the edge are cut "
               "off, and their loose pieces are joined up.",
    .pseudocode = "start with a tile of one cell @focus first\n"
                  "until the tile fills the grid: @focus\n"
                  "  copy it to the right, below, and diagonally @carve copy\n"
                  "  open three random gaps in the seams @carve seam\n"
                  "  join any pieces that the edge cut loose @carve !copy !seam",
    .generate = generate,
    .perfect = true,
    .squares_only = "it copies rectangles",
    .needs_rectangle = true,
};
