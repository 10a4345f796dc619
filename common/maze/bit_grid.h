/* Where a straight run across a maze of blocked cells has to stop: at a wall, or just past the
 * corner of one, where a new side opens. Each direction has two bits for every cell, in the order
 * of travel, so one word covers 64 cells. Made once for a maze, which owns it. Any thread. */
#ifndef COMMON_MAZE_BIT_GRID_H
#define COMMON_MAZE_BIT_GRID_H

#include "common/maze/maze.h"

/* A bit for each of 64 places. */
typedef struct {
    uint64_t stops;
    uint64_t corners; /* the stops where a side opens */
} stretch;

typedef struct bit_grid {
    /* The rule's answers, by direction of travel and a cell's exits. */
    uint8_t forced_sides[4][256];
    struct {
        uint32_t origin, per_x, per_y;
    } numbering[4]; /* of the places, by direction */
    stretch stretches[];
} bit_grid;

/* The sides that open at a cell with these exits, for one who travels that way. */
typedef unsigned corner_rule(unsigned exits, direction travel);

/* The rule must always be the same. */
const bit_grid *maze_bit_grid(const maze *grid, corner_rule *rule);

/* For a maze that no other thread is using, after maze_refresh_exits for this cell. */
void maze_refresh_bit_grid(maze *grid, cell changed);

/* Numbers a cell and a direction of travel together, so that a move that way adds 1. */
static inline uint32_t bit_grid_place(const bit_grid *bits, point at, direction way) {
    return bits->numbering[way].origin + at.x * bits->numbering[way].per_x +
           at.y * bits->numbering[way].per_y;
}

typedef struct {
    uint32_t first, count;
} place_range;

/* The places of the whole rows, or columns, that run that way through a box. */
place_range bit_grid_lines(const bit_grid *bits, const maze *grid, point top_left,
                           point bottom_right, direction way);

static inline bool place_range_has(place_range range, uint32_t place) {
    return place - range.first < range.count;
}

typedef struct {
    uint32_t moves;
    bool is_at_corner; /* or else only at a wall */
} run_end;

/* The next stop after a place. The first move must be legal. */
static inline run_end bit_grid_run(const bit_grid *bits, uint32_t place) {
    uint32_t next = place + 1;
    const stretch *here = &bits->stretches[next / 64];
    uint64_t ahead = here->stops >> next % 64;
    while (!ahead) {
        next = (next | 63) + 1;
        ahead = (++here)->stops;
    }
    uint32_t stop = next + (uint32_t)__builtin_ctzll(ahead);
    return (run_end){stop - place, here->corners >> stop % 64 & 1};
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
