#include "common/base/heap.h"

#include "common/base/memory.h"

#include <stdlib.h>

static void lift(ranked *items, uint32_t hole, ranked item) {
    for (; hole && ranked_before(item, items[(hole - 1) / 2]); hole = (hole - 1) / 2)
        items[hole] = items[(hole - 1) / 2];
    items[hole] = item;
}

void heap_push(heap *queue, ranked item) {
    GROW(queue->items, queue->capacity, queue->count + 1);
    lift(queue->items, queue->count++, item);
}

ranked heap_pop(heap *queue) {
    ranked *items = queue->items, least = items[0];
    uint32_t count = --queue->count, hole = 0;
    /* The last item nearly always belongs near the bottom, so sink the hole all the way first. */
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += ranked_before(items[child + 1], items[child]) & (child + 1 < count);
        items[hole] = items[child];
        hole = child;
    }
    lift(items, hole, items[count]);
    return least;
}

void heap_free(heap *queue) {
    free(queue->items);
    *queue = (heap){0};
}
