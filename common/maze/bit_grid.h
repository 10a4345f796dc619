/* Where a straight run across a maze of blocked cells has to stop: at a wall, or just past the
 * corner of one, where a new side opens. Each direction has a bit for every cell, in the order of
 * travel, so one word covers 64 cells. Made once for a maze, which owns it. Any thread. */
#ifndef COMMON_MAZE_BIT_GRID_H
#define COMMON_MAZE_BIT_GRID_H

#include "common/maze/maze.h"

typedef struct bit_grid {
    /* The rule's answers, by direction of travel and a cell's exits. */
    uint8_t forced_sides[4][256];
    size_t words_per_direction;
    uint64_t words[];
} bit_grid;

/* The sides that open at a cell with these exits, for one who travels that way. */
typedef unsigned corner_rule(unsigned exits, direction travel);

/* The rule must always be the same. */
const bit_grid *maze_bit_grid(const maze *grid, corner_rule *rule);

/* For a maze that no other thread is using, after maze_refresh_exits for this cell. */
void maze_refresh_bit_grid(maze *grid, cell changed);

/* Rows for east and columns for south; west and north are those backwards. */
static inline uint32_t bit_grid_place(const maze *grid, uint32_t x, uint32_t y, direction way) {
    uint32_t forwards = way == EAST || way == WEST ? y * grid->width + x : x * grid->height + y;
    return way == EAST || way == SOUTH ? forwards : grid->cell_count - 1 - forwards;
}

/* How many moves to the next stop. The first move must be legal. */
static inline uint32_t bit_grid_run(const bit_grid *bits, const maze *grid, uint32_t x, uint32_t y,
                                    direction way) {
    uint32_t first = bit_grid_place(grid, x, y, way) + 1;
    const uint64_t *word = bits->words + way * bits->words_per_direction + first / 64;
    uint64_t stops = *word >> first % 64;
    if (stops) return 1 + (uint32_t)__builtin_ctzll(stops);
    uint32_t moves = 1 + 64 - first % 64;
    while (!*++word)
        moves += 64;
    return moves + (uint32_t)__builtin_ctzll(*word);
}

/* The diagonal between two sides at right angles. */
static inline direction diagonal_between(direction a, direction b) {
    return NORTH_EAST + ((a + 1) % 4 == b ? a : b);
}

/* Every such diagonal of a set of sides. */
static inline unsigned diagonals_between(unsigned sides) {
    return (sides & (sides >> 1 | sides << 3)) << NORTH_EAST;
}

#endif
