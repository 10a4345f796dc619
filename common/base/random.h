/* Seeded random numbers (SplitMix64). Seeds are a promise to users: changing anything here, or the
 * order in which an algorithm draws, changes their mazes. Plain values. */
#ifndef COMMON_BASE_RANDOM_H
#define COMMON_BASE_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

enum { SEED_SIZE = 257 }; /* the longest seed, and its NUL */

typedef struct {
    uint64_t state;
} dice;

static inline uint64_t dice_roll(dice *random) {
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* Each purpose has its own stream, so that changing the loot leaves the walls alone. */
static inline dice dice_for(const char *seed, const char *purpose) {
    dice random = {0};
    const char *texts[] = {purpose, "\n", seed};
    for (int i = 0; i < 3; i++)
        for (const char *letter = texts[i]; *letter; letter++)
            random.state = dice_roll(&random) ^ (unsigned char)*letter;
    return random;
}

/* From 0 to `bound` - 1, each equally likely (Lemire's multiply and reject). */
static inline uint32_t dice_below(dice *random, uint32_t bound) {
    for (;;) {
        uint64_t scaled = (dice_roll(random) >> 32) * bound;
        uint32_t fraction = (uint32_t)scaled;
        if (__builtin_expect(fraction >= bound, 1) || fraction >= -bound % bound)
            return (uint32_t)(scaled >> 32);
    }
}

static inline bool dice_coin(dice *random) {
    return dice_roll(random) >> 63;
}

static inline bool dice_chance(dice *random, double probability) {
    return (double)(dice_roll(random) >> 11) < probability * 0x1p53;
}

/* The number of one set bit in a non-empty mask of four bits. */
static inline unsigned dice_bit_of_four(dice *random, unsigned mask) {
    /* A row lists the mask's bits in turn, two bits each, 12 times: 1, 2, 3 and 4 all divide 12. */
    static const uint32_t turns[16] = {0,        0x000000, 0x555555, 0x444444, 0xaaaaaa, 0x888888,
                                       0x999999, 0x924924, 0xffffff, 0xcccccc, 0xdddddd, 0xd34d34,
                                       0xeeeeee, 0xe38e38, 0xe79e79, 0xe4e4e4};
    return turns[mask] >> 2 * dice_below(random, 12) & 3;
}

/* The number of one set bit in any non-empty mask. */
static inline unsigned dice_bit_of(dice *random, unsigned mask) {
    if (mask < 16) return dice_bit_of_four(random, mask);
    for (uint32_t skip = dice_below(random, (uint32_t)__builtin_popcount(mask)); skip; skip--)
        mask &= mask - 1;
    return (unsigned)__builtin_ctz(mask);
}

/* One step of a Fisher-Yates shuffle: swaps a random one of the items from `next` on into that
 * place, and returns it. Drawing more later never changes what came first. */
static inline uint32_t dice_deal(dice *random, uint32_t *items, uint32_t next, uint32_t count) {
    uint32_t chosen = next + dice_below(random, count - next), item = items[chosen];
    items[chosen] = items[next];
    return items[next] = item;
}

static inline void dice_shuffle(dice *random, uint32_t *items, uint32_t count) {
    for (uint32_t i = 0; i + 1 < count; i++)
        dice_deal(random, items, i, count);
}

#endif
