/* Caves by a cellular automaton. Begin with noise, and then let every cell side with the majority
 * round it, all at the same moment. Specks of rock dissolve and specks of air fill in:
 *
 *     # . #                          . . #
 *     # . #  5 of 9: rock            . # .  3 of 9: open
 *     . # .                          # . .
 *
 * Beyond the edge is rock, which closes the cave. What is left may be several caves, so tunnels
 * join them up. */
#include "common/generators/builder.h"

#include <string.h>

#define FIRST_DENSITY 0.45

enum { GENERATIONS = 4 };

/* On squares, the majority of the 3 by 3 block. */
static bool block_is_rock(const maze *grid, const uint8_t *before, uint32_t x, uint32_t y) {
    int open = 0;
    for (uint32_t row = y - (y > 0); row <= LESSER(y + 1, grid->height - 1); row++)
        for (uint32_t column = x - (x > 0); column <= LESSER(x + 1, grid->width - 1); column++)
            open += before[maze_cell(grid, column, row)] != BLOCKED;
    return open < 5;
}

static int count_open(const maze *grid, const uint8_t *before, cell at, unsigned sides) {
    int open = 0;
    while (sides)
        open += before[maze_neighbour(grid, at, take_direction(&sides))] != BLOCKED;
    return open;
}

/* On other shapes, that of the cell and those beyond its sides. A tie changes nothing. */
static bool neighbours_are_rock(const maze *grid, const uint8_t *before, cell at) {
    unsigned sides = maze_inner_sides(grid, at);
    int voters = 1 + __builtin_popcount(grid->shape->sides_of(maze_point(grid, at)));
    int open = (before[at] != BLOCKED) + count_open(grid, before, at, sides);
    /* Three neighbours are too few to smooth anything, so their six vote as well. */
    if (grid->shape == &triangle_tiling) {
        for (voters += 6; sides;) {
            direction side = take_direction(&sides);
            cell next = maze_neighbour(grid, at, side);
            open += count_open(grid, before, next,
                               maze_inner_sides(grid, next) & ~(1U << opposite(side)));
        }
    }
    return 2 * open == voters ? before[at] == BLOCKED : 2 * open < voters;
}

static void next_generation(builder *build, uint8_t *before) {
    const maze *grid = build->grid;
    memcpy(before, grid->terrain, grid->cell_count);
    for (uint32_t y = 0; y < grid->height; y++) {
        show_row(build, y);
        for (uint32_t x = 0; x < grid->width; x++) {
            cell at = maze_cell(grid, x, y);
            bool is_rock = maze_is_square(grid) ? block_is_rock(grid, before, x, y)
                                                : neighbours_are_rock(grid, before, at);
            build_terrain(build, at, is_rock ? BLOCKED : 1);
        }
        end_step(build);
    }
}

static void generate(builder *build) {
    uint8_t *before = xmalloc(build->grid->cell_count, 1);
    build_scatter(build, FIRST_DENSITY);
    for (int generation = 0; generation < GENERATIONS; generation++)
        next_generation(build, before);
    free(before);
    show(build, OP_SETTLE, NO_CELL, 0);
    build_connections(build);
}

const generator caves_generator = {
    .name = "caves",
    .title = "Caves",
    .summary = "Fills the map with random rock, and smooths it four times: each cell becomes what "
               "most of those round it are. Tunnels then join the caves that are left.",
    .pseudocode = "remove every inner wall @clear | carve\n"
                  "make cells rock at random @terrain block !focused\n"
                  "four times over, row by row: @focus\n"
                  "  a cell with mostly rock round it becomes rock @terrain block focused\n"
                  "  any other becomes open @terrain open focused\n"
                  "dig through to each cave that is shut off @mark",
    .generate = generate,
    .extra_work = 3,
};
