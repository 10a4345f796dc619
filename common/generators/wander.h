/* A long random walk that takes no notice of walls, with many moves to each roll of the dice.
 * Borrows the maze. On the builder's thread. */
#ifndef COMMON_GENERATORS_WANDER_H
#define COMMON_GENERATORS_WANDER_H

#include "common/generators/builder.h"
#include "common/maze/unvisited.h"

typedef struct {
    const maze *grid;
    bool has_four_ways;
    cell at;
    unsigned odd_row;
    dice random;
    uint64_t bits;
    int moves_left;
    unsigned side_count;
    uint64_t sides; /* those of the shape, a byte each */
} wanderer;

/* A walk is millions of moves, so it is compiled twice: once where this is true. */
static inline bool has_four_ways(const maze *grid) {
    return grid->sides == ALL_SIDES;
}

static ALWAYS_INLINE wanderer wanderer_new(const builder *build, bool four_ways) {
    wanderer walker = {.grid = build->grid, .has_four_ways = four_ways, .random = build->random};
    for (unsigned sides = build->grid->sides; sides; walker.side_count++)
        walker.sides |= (uint64_t)take_direction(&sides) << 8 * walker.side_count;
    return walker;
}

static ALWAYS_INLINE void wanderer_place(wanderer *walker, cell at) {
    walker->at = at;
    walker->odd_row = maze_y(walker->grid, at) % 2;
}

static ALWAYS_INLINE direction draw_one_of_four(wanderer *walker) {
    if (__builtin_expect(--walker->moves_left < 0, 0)) {
        walker->bits = dice_roll(&walker->random);
        walker->moves_left = 31;
    }
    direction side = walker->bits & 3;
    walker->bits >>= 2;
    return side;
}

/* Reads a roll as a fraction of 60 bits, and takes its first 12 digits in the base of the sides. */
static ALWAYS_INLINE direction draw_one_of_any(wanderer *walker) {
    if (__builtin_expect(--walker->moves_left < 0, 0)) {
        walker->bits = dice_roll(&walker->random);
        walker->moves_left = 11;
    }
    walker->bits = (walker->bits & UINT64_MAX >> 4) * walker->side_count;
    return walker->sides >> 8 * (walker->bits >> 60) & 7;
}

/* Moves to a neighbour, each equally likely, and returns the side that it left by. */
static ALWAYS_INLINE direction wander(wanderer *walker, unvisited todo) {
    const maze *grid = walker->grid;
    unsigned sides = inner_sides(todo, walker->at);
    direction side;
    do
        side = walker->has_four_ways ? draw_one_of_four(walker) : draw_one_of_any(walker);
    while (__builtin_expect(!(sides >> side & 1), 0));

    if (walker->has_four_ways) {
        walker->at += (cell)grid->offset[side];
    } else if (grid->shape->repeats) {
        walker->at += (cell)grid->row_offset[walker->odd_row][side];
        walker->odd_row ^= direction_dy[side] & 1;
    } else {
        walker->at = maze_unsteady_neighbour(grid, walker->at, side);
    }
    return side;
}

#endif
