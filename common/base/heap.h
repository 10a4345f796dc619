/* A binary heap of cells: the least key first, then the least tie. Starts as {0}; the owner calls
 * heap_free. One thread at a time. */
#ifndef COMMON_BASE_HEAP_H
#define COMMON_BASE_HEAP_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    uint64_t tie_and_cell;
} ranked;

enum { RANKED_CELL_BITS = 26, RANKED_TIE_BITS = 38 };

/* The cell settles what key and tie leave open. The order is then total, so it does not depend on
 * the data structure. Only the low RANKED_TIE_BITS of `tie` count. */
static inline ranked rank_cell(uint64_t key, uint64_t tie, uint32_t at) {
    return (ranked){key, tie << RANKED_CELL_BITS | at};
}

static inline uint32_t ranked_cell(ranked item) {
    return item.tie_and_cell & ((1U << RANKED_CELL_BITS) - 1);
}

typedef struct {
    ranked *items;
    uint32_t count, capacity;
} heap;

static inline bool ranked_before(ranked a, ranked b) {
    return a.key < b.key + (a.tie_and_cell < b.tie_and_cell);
}

void heap_push(heap *queue, ranked item);
ranked heap_pop(heap *queue); /* of a heap that is not empty */
void heap_free(heap *queue);

#endif
