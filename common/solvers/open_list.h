/* The priority queue of the best-first searches. It gives exactly the order of a heap, but most
 * cells pass through it in constant time, because a search nearly always adds keys a little above
 * the one it took last. Those go unsorted into narrow buckets, and a bucket is sorted when its turn
 * comes. Whatever does not fit that pattern goes to a real heap.
 *
 * Starts as {0}; the owner calls open_list_free. One thread at a time. */
#ifndef COMMON_SOLVERS_OPEN_LIST_H
#define COMMON_SOLVERS_OPEN_LIST_H

#include "common/base/heap.h"
#include "common/base/memory.h"

/* A bucket is about a sixteenth of a move wide, unless the list is widened. */
enum { BUCKET_COUNT = 64, BUCKET_SHIFT = 25 };

typedef struct {
    ranked *items;
    uint32_t count, capacity;
} ranked_list;

typedef struct {
    uint64_t current;  /* the number of the bucket that was sorted last */
    ranked_list ready; /* sorted, with the least item last */
    uint64_t occupied; /* a bit for each bucket */
    ranked_list buckets[BUCKET_COUNT];
    heap others;
    unsigned widened; /* doublings of a bucket, for keys that rise by many moves at once */
    bool is_reserved; /* a full list then spills into the heap, and does not grow */
} open_list;

void open_list_clear(open_list *queue);
void open_list_free(open_list *queue);

/* Allocates now all that it needs to hold so many items. */
void open_list_reserve(open_list *queue, uint32_t items);

/* For the inline functions below. */
void open_list_refill(open_list *queue);
void open_list_overflow(open_list *queue, ranked_list *full, ranked item);

static inline uint64_t bucket_of(const open_list *queue, ranked item) {
    return item.key >> BUCKET_SHIFT >> queue->widened;
}

static inline void ranked_list_add(open_list *queue, ranked_list *list, ranked item) {
    if (list->count < list->capacity)
        list->items[list->count++] = item;
    else
        open_list_overflow(queue, list, item);
}

static inline bool open_list_is_empty(const open_list *queue) {
    return !queue->ready.count && !queue->occupied && !queue->others.count;
}

static inline void open_list_push(open_list *queue, ranked item) {
    uint64_t bucket = bucket_of(queue, item);
    ranked_list *ready = &queue->ready;
    if (bucket - queue->current - 1 < BUCKET_COUNT - 1) {
        ranked_list_add(queue, &queue->buckets[bucket % BUCKET_COUNT], item);
        queue->occupied |= UINT64_C(1) << bucket % BUCKET_COUNT;
    } else if (bucket <= queue->current &&
               (!ready->count || ranked_before(item, ready->items[ready->count - 1]))) {
        ranked_list_add(queue, ready, item);
    } else {
        heap_push(&queue->others, item);
    }
}

/* Of a queue that is not empty. */
static inline ranked open_list_pop(open_list *queue) {
    ranked_list *ready = &queue->ready;
    if (!ready->count) open_list_refill(queue);
    if (queue->others.count &&
        ranked_before(queue->others.items[0], ready->items[ready->count - 1]))
        return heap_pop(&queue->others);
    return ready->items[--ready->count];
}

#endif
