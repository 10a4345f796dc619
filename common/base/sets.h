/* Disjoint sets of numbers (union-find). An entry is its parent, or for the root of a set, minus
 * the set's size. The owner frees the array. One thread at a time. */
#ifndef COMMON_BASE_SETS_H
#define COMMON_BASE_SETS_H

#include "common/base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Puts every number in a set of its own. */
static inline int32_t *sets_reset(int32_t *sets, size_t count) {
    return memset(sets, 0xff, count * sizeof *sets);
}

static inline int32_t *sets_new(size_t count) {
    return sets_reset(xmalloc(count, sizeof(int32_t)), count);
}

static inline uint32_t sets_find(int32_t *sets, uint32_t member) {
    while (sets[member] >= 0) {
        int32_t parent = sets[member];
        /* Skip a generation, so that the next search is shorter. */
        if (sets[parent] >= 0) sets[member] = sets[parent];
        member = (uint32_t)parent;
    }
    return member;
}

/* How many numbers a set has. Means nothing for a number that is not a root. */
static inline uint32_t sets_size(const int32_t *sets, uint32_t root) {
    return (uint32_t)-sets[root];
}

/* Joins two different roots, and returns the one that stays a root: that of the larger set. */
static inline uint32_t sets_join(int32_t *sets, uint32_t a, uint32_t b) {
    uint32_t larger = sets[a] <= sets[b] ? a : b, smaller = a + b - larger;
    sets[larger] += sets[smaller];
    sets[smaller] = (int32_t)larger;
    return larger;
}

#endif
