#include "server/services.h"

/* Readers and writers together stay under the store's connections. A trace that is being built
 * counts against no limit on memory but the threads that may build one. */
enum { ORDINARY_THREADS = 2, URGENT_THREADS = 1 };

bool services_start(services *shared, const settings *flags, problem *error) {
    *shared = (services){.flags = flags};
    shared->database = store_open(flags->database, flags->max_store_bytes, error);
    if (!shared->database) return false;
    shared->cache = cache_new(flags, shared->database);
    /* A connection or a viewer has one job at a time, and those bound the other queues. */
    for (int pool = 0; pool < POOL_COUNT; pool++)
        shared->pools[pool] =
            pool == POOL_HEAVY
                ? workers_start(flags->workers, 0, flags->max_queued_jobs)
                : workers_start(ORDINARY_THREADS + URGENT_THREADS, URGENT_THREADS, SIZE_MAX);
    return true;
}

void services_stop(services *shared) {
    for (int pool = 0; pool < POOL_COUNT; pool++)
        workers_stop(shared->pools[pool]);
    cache_free(shared->cache);
    store_close(shared->database);
}
