/* What the HTTP side and the websocket side share. The main thread starts and stops it, and any
 * thread may use its parts in between. */
#ifndef SERVER_SERVICES_H
#define SERVER_SERVICES_H

#include "server/cache.h"
#include "server/workers.h"

/* Every worker thread of the server is in one of these. Work that waits for the store and work
 * that computes never share a queue, so neither holds the other up. */
typedef enum {
    POOL_READERS, /* read the store */
    POOL_WRITERS, /* write to it, and may wait for its lock */
    POOL_LOADER,  /* reads large mazes from it, and decodes them */
    POOL_LIGHT,   /* compute for a few milliseconds */
    POOL_HEAVY,   /* compute for as long as the limits allow */
    POOL_VIEWERS, /* the same, for those who are watching: traces and large snapshots */
    POOL_COUNT,
} pool_name;

typedef struct {
    const settings *flags;
    store *database;
    budget *work_memory;
    server_cache *cache;
    workers *pools[POOL_COUNT];
} services;

/* Borrows `flags`. */
bool services_start(services *shared, const settings *flags, problem *error);

/* Once nothing submits jobs any more. */
void services_stop(services *shared);

#endif
