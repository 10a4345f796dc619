#include "common/solvers/open_list.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum { SORT_UP_TO = 24, RESERVED_PER_LIST = 1024 };

void open_list_clear(open_list *queue) {
    for (int i = 0; i < BUCKET_COUNT; i++)
        queue->buckets[i].count = 0;
    queue->ready.count = queue->others.count = 0;
    queue->current = queue->occupied = queue->widened = 0;
}

void open_list_free(open_list *queue) {
    for (int i = 0; i < BUCKET_COUNT; i++)
        free(queue->buckets[i].items);
    free(queue->ready.items);
    heap_free(&queue->others);
}

void open_list_reserve(open_list *queue, uint32_t items) {
    for (int i = 0; i <= BUCKET_COUNT; i++) {
        ranked_list *list = i < BUCKET_COUNT ? &queue->buckets[i] : &queue->ready;
        GROW(list->items, list->capacity, LESSER(items, RESERVED_PER_LIST));
    }
    GROW(queue->others.items, queue->others.capacity, items);
    queue->is_reserved = true;
}

void open_list_overflow(open_list *queue, ranked_list *full, ranked item) {
    if (queue->is_reserved) {
        heap_push(&queue->others, item);
        return;
    }
    GROW(full->items, full->capacity, full->count + 1);
    full->items[full->count++] = item;
}

void open_list_refill(open_list *queue) {
    if (!queue->occupied) {
        ranked least = heap_pop(&queue->others);
        queue->current = bucket_of(queue, least);
        ranked_list_add(queue, &queue->ready, least);
        return;
    }
    unsigned turn = queue->current % BUCKET_COUNT;
    uint64_t from_here = queue->occupied >> turn | queue->occupied << (-turn % BUCKET_COUNT);
    queue->current += (unsigned)__builtin_ctzll(from_here);
    queue->occupied &= ~(UINT64_C(1) << queue->current % BUCKET_COUNT);

    ranked_list *bucket = &queue->buckets[queue->current % BUCKET_COUNT], spare = queue->ready;
    queue->ready = *bucket;
    *bucket = spare;

    /* An insertion sort that never moves an item far: the heap takes those. */
    ranked *items = queue->ready.items;
    uint32_t sorted = 1;
    for (uint32_t i = 1; i < queue->ready.count; i++) {
        ranked item = items[i];
        if (sorted > SORT_UP_TO && ranked_before(items[sorted - SORT_UP_TO], item)) {
            heap_push(&queue->others, item);
            continue;
        }
        uint32_t hole = sorted++;
        for (; hole && ranked_before(items[hole - 1], item); hole--)
            items[hole] = items[hole - 1];
        items[hole] = item;
    }
    queue->ready.count = sorted;
}
