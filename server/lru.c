#include "server/lru.h"

#include "common/base/memory.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

/* Every visit to the page makes a small trace that nobody asks for again. Keeping few of those
 * holds memory flat, and the list short enough to search. */
enum { MAX_IDLE_ENTRIES = 256 };

typedef struct entry {
    TAILQ_ENTRY(entry) link;
    lru_key key;
    const lru_kind *kind;
    void *value; /* NULL while it is being made, or if that failed */
    size_t bytes;
    bool done, listed;
    bool lent;        /* counts against lru_lend's share until it is next idle */
    unsigned callers; /* inside lru_get for this entry */
    problem error;
} entry;

struct lru {
    pthread_mutex_t lock;
    pthread_cond_t finished;
    TAILQ_HEAD(entry_list, entry) entries; /* most recently used first */
    uint64_t max_bytes;
    lru_statistics figures;
};

lru *lru_new(uint64_t max_bytes) {
    lru *values = xcalloc(1, sizeof *values);
    pthread_mutex_init(&values->lock, NULL);
    pthread_cond_init(&values->finished, NULL);
    TAILQ_INIT(&values->entries);
    values->max_bytes = max_bytes;
    return values;
}

static void entry_free(entry *item) {
    if (item->value) item->kind->release(item->value);
    free(item);
}

void lru_free(lru *values) {
    for (entry *item = TAILQ_FIRST(&values->entries), *next; item; item = next) {
        next = TAILQ_NEXT(item, link);
        entry_free(item);
    }
    pthread_cond_destroy(&values->finished);
    pthread_mutex_destroy(&values->lock);
    free(values);
}

static void unlist(lru *values, entry *item) {
    TAILQ_REMOVE(&values->entries, item, link);
    item->listed = false;
    values->figures.entries--;
    values->figures.bytes -= item->bytes;
}

static bool is_idle(const entry *item) {
    return item->done && !item->callers && !item->kind->is_shared(item->value);
}

/* False if nothing could go. */
static bool evict_oldest(lru *values) {
    entry *item;
    TAILQ_FOREACH_REVERSE(item, &values->entries, entry_list, link) {
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it misses that unlist takes an entry off
        if (!is_idle(item)) continue;
        unlist(values, item);
        entry_free(item);
        values->figures.evictions++;
        return true;
    }
    return false;
}

static void trim_idle(lru *values) {
    size_t idle = 0;
    entry *item;
    TAILQ_FOREACH(item, &values->entries, link) {
        idle += is_idle(item);
    }
    for (; idle > MAX_IDLE_ENTRIES; idle--)
        evict_oldest(values);
}

static bool make_room(lru *values, size_t bytes, problem *error) {
    if (bytes > values->max_bytes)
        return problem_set(error, PROBLEM_INVALID,
                           "this trace takes %zu bytes, and the server's cache holds %" PRIu64
                           "; use a smaller maze or fewer solvers",
                           bytes, values->max_bytes);
    trim_idle(values);
    while (values->figures.bytes + bytes > values->max_bytes)
        if (!evict_oldest(values))
            return problem_set(error, PROBLEM_UNAVAILABLE,
                               "the server's cache is full of traces that are being watched; try "
                               "again later, or use a smaller maze");
    return true;
}

static entry *look_up(lru *values, const lru_key *key) {
    entry *item;
    TAILQ_FOREACH(item, &values->entries, link) {
        if (memcmp(item->key.bytes, key->bytes, LRU_KEY_SIZE) != 0) continue;
        if (is_idle(item)) item->lent = false;
        TAILQ_REMOVE(&values->entries, item, link);
        TAILQ_INSERT_HEAD(&values->entries, item, link);
        return item;
    }
    return NULL;
}

void *lru_find(lru *values, const lru_key *key) {
    pthread_mutex_lock(&values->lock);
    entry *item = look_up(values, key);
    void *value = item ? item->value : NULL;
    if (value) {
        item->kind->retain(value);
        values->figures.hits++;
    }
    pthread_mutex_unlock(&values->lock);
    return value;
}

static void charge(lru *values, entry *item, size_t bytes) {
    if (make_room(values, bytes, &item->error)) {
        item->bytes = bytes;
        values->figures.bytes += bytes;
    } else {
        unlist(values, item);
    }
}

static void publish(lru *values, entry *item, void *value) {
    if (value)
        charge(values, item, item->kind->bytes(value));
    else
        unlist(values, item);
    if (item->listed || item->kind->optional)
        item->value = value;
    else if (value)
        item->kind->release(value);
    item->done = true;
    pthread_cond_broadcast(&values->finished);
}

/* Called with the lock, which it lets go while `make` runs. */
static entry *make_entry(lru *values, const lru_key *key, const lru_kind *kind, lru_maker *make,
                         void *context) {
    entry *item = xcalloc(1, sizeof *item);
    *item = (entry){.key = *key, .kind = kind, .listed = true, .callers = 1};
    TAILQ_INSERT_HEAD(&values->entries, item, link);
    values->figures.entries++;
    pthread_mutex_unlock(&values->lock);
    void *value = make(context, &item->error);
    pthread_mutex_lock(&values->lock);
    publish(values, item, value);
    return item;
}

void *lru_get(lru *values, const lru_key *key, const lru_kind *kind, lru_maker *make, void *context,
              problem *error) {
    pthread_mutex_lock(&values->lock);
    entry *item = look_up(values, key);
    if (item) {
        item->callers++;
        values->figures.hits++;
    } else {
        item = make_entry(values, key, kind, make, context);
    }
    while (!item->done)
        pthread_cond_wait(&values->finished, &values->lock);
    void *value = item->value;
    if (value)
        kind->retain(value);
    else
        *error = item->error;
    if (--item->callers == 0 && !item->listed) entry_free(item);
    pthread_mutex_unlock(&values->lock);
    return value;
}

void lru_measure_again(lru *values, const lru_key *key) {
    pthread_mutex_lock(&values->lock);
    entry *item = look_up(values, key);
    size_t bytes = item && item->value ? item->kind->bytes(item->value) : 0;
    if (bytes && bytes != item->bytes) {
        item->callers++; /* so that it is not the one to make way */
        values->figures.bytes -= item->bytes;
        item->bytes = 0;
        charge(values, item, bytes);
        if (--item->callers == 0 && !item->listed) entry_free(item);
    }
    pthread_mutex_unlock(&values->lock);
}

bool lru_lend(lru *values, const void *value, uint64_t share_bytes) {
    pthread_mutex_lock(&values->lock);
    uint64_t lent_bytes = 0;
    entry *item, *wanted = NULL;
    TAILQ_FOREACH(item, &values->entries, link) {
        if (item->value == value) wanted = item;
        if (item->lent && !is_idle(item)) lent_bytes += item->bytes;
    }
    if (wanted && lent_bytes + wanted->bytes <= share_bytes) wanted->lent = true;
    bool lent = wanted && wanted->lent;
    pthread_mutex_unlock(&values->lock);
    return lent;
}

lru_statistics lru_get_statistics(lru *values) {
    pthread_mutex_lock(&values->lock);
    lru_statistics figures = values->figures;
    pthread_mutex_unlock(&values->lock);
    return figures;
}
