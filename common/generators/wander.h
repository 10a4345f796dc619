/* The moves of a long random walk, 32 to each roll of the dice. Plain values. */
#ifndef COMMON_GENERATORS_WANDER_H
#define COMMON_GENERATORS_WANDER_H

#include "common/base/random.h"
#include "common/maze/maze.h"

typedef struct {
    dice random;
    uint64_t bits;
    unsigned moves_left;
} wanderer;

/* One of a non-empty set of sides, each equally likely. */
static inline direction wander(wanderer *walker, unsigned sides) {
    for (;;) {
        if (!walker->moves_left) {
            walker->bits = dice_roll(&walker->random);
            walker->moves_left = 32;
        }
        direction side = walker->bits & 3;
        walker->bits >>= 2;
        walker->moves_left--;
        if (__builtin_expect(sides >> side & 1, 1)) return side;
    }
}

#endif
