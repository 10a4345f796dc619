/* The moves of a long random walk, many to each roll of the dice. Plain values. */
#ifndef COMMON_GENERATORS_WANDER_H
#define COMMON_GENERATORS_WANDER_H

#include "common/generators/builder.h"

typedef struct {
    dice random;
    uint64_t bits;
    unsigned moves_left;
    unsigned shape_sides, bits_per_move, move_mask;
} wanderer;

static inline wanderer wanderer_new(const builder *build) {
    unsigned sides = build->grid->sides, bits = sides == ALL_SIDES ? 2 : 3;
    return (wanderer){.random = build->random,
                      .shape_sides = sides,
                      .bits_per_move = bits,
                      .move_mask = (1U << bits) - 1};
}

/* Leaves out the sides that no cell has, which is cheaper here than by a branch in the walk. */
static inline void wanderer_refill(wanderer *walker) {
    uint64_t roll = dice_roll(&walker->random);
    if (walker->shape_sides == ALL_SIDES) {
        walker->bits = roll;
        walker->moves_left = 32;
        return;
    }
    walker->bits = 0;
    for (int i = 0; i < 21; i++, roll >>= 3) {
        uint64_t exists = walker->shape_sides >> (roll & 7) & 1;
        walker->bits |= (roll & 7 & -exists) << 3 * walker->moves_left;
        walker->moves_left += (unsigned)exists;
    }
}

/* One of a non-empty set of sides, each equally likely. */
static inline direction wander(wanderer *walker, unsigned sides) {
    for (;;) {
        while (__builtin_expect(!walker->moves_left, 0))
            wanderer_refill(walker);
        direction side = walker->bits & walker->move_mask;
        walker->bits >>= walker->bits_per_move;
        walker->moves_left--;
        if (__builtin_expect(sides >> side & 1, 1)) return side;
    }
}

#endif
