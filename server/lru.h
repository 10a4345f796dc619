/* Shared, immutable values within a budget of bytes; the least recently used go first. A value
 * counts for as long as anyone holds it. Any thread. */
#ifndef SERVER_LRU_H
#define SERVER_LRU_H

#include "common/base/problem.h"

#include <stdint.h>

enum { LRU_KEY_SIZE = 32 };

typedef struct lru lru;

typedef struct {
    uint8_t bytes[LRU_KEY_SIZE];
} lru_key;

typedef struct {
    void (*retain)(void *value);
    void (*release)(void *value);
    bool (*is_shared)(void *value); /* whether it has more than one reference */
    size_t (*bytes)(void *value);
    bool optional; /* one that does not fit is handed out uncached, instead of being refused */
} lru_kind;

typedef struct {
    uint64_t bytes, entries, hits, evictions;
} lru_statistics;

/* Makes a value with one reference, or returns NULL. */
typedef void *lru_maker(void *context, problem *error);

lru *lru_new(uint64_t max_bytes);
void lru_free(lru *values);

/* A new reference, or NULL. Never waits. */
void *lru_find(lru *values, const lru_key *key);

/* A new reference. Callers who ask for one key at once share one call of `make`, and its fault. */
void *lru_get(lru *values, const lru_key *key, const lru_kind *kind, lru_maker *make, void *context,
              problem *error);

/* For an optional value that has grown. If there is no room for it, it leaves the cache. */
void lru_measure_again(lru *values, const lru_key *key);

/* Counts a value that the caller holds as lent, until nobody holds it. False if it is not lent
 * already, and would take all that is lent past `share_bytes`. */
bool lru_lend(lru *values, const void *value, uint64_t share_bytes);

lru_statistics lru_get_statistics(lru *values);

#endif
