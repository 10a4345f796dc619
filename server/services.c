#include "server/services.h"

/* These stay under the store's connections. */
enum { ORDINARY_THREADS = 2, URGENT_THREADS = 1 };

static workers *start_pool(pool_name pool, const settings *flags) {
    if (pool == POOL_HEAVY) return workers_start(flags->workers, 0, flags->max_queued_jobs);
    if (pool == POOL_LOADER) return workers_start(1, 0, flags->max_queued_jobs);
    /* A connection or a viewer has one job at a time, and those bound the other queues. */
    return workers_start(ORDINARY_THREADS + URGENT_THREADS, URGENT_THREADS, SIZE_MAX);
}

bool services_start(services *shared, const settings *flags, problem *error) {
    *shared = (services){.flags = flags};
    shared->database = store_open(flags->database, flags->max_store_bytes, error);
    if (!shared->database) return false;
    shared->work_memory = budget_new(flags->max_work_bytes);
    shared->cache = cache_new(flags, shared->database, shared->work_memory);
    for (int pool = 0; pool < POOL_COUNT; pool++)
        shared->pools[pool] = start_pool(pool, flags);
    return true;
}

void services_stop(services *shared) {
    for (int pool = 0; pool < POOL_COUNT; pool++)
        workers_stop(shared->pools[pool]);
    cache_free(shared->cache);
    budget_free(shared->work_memory);
    store_close(shared->database);
}
