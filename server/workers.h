/* A pool of threads with a bounded queue. Any thread may submit. */
#ifndef SERVER_WORKERS_H
#define SERVER_WORKERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct workers workers;

workers *workers_start(size_t thread_count, size_t max_queued);

/* False if the queue is full or the pool is stopping; then `job` is never called. */
bool workers_submit(workers *pool, void (*job)(void *argument), void *argument);
/* The same, but owners take turns, so that one with many jobs waiting delays the others by few. */
bool workers_submit_for(workers *pool, uint32_t owner, void (*job)(void *argument), void *argument);
/* The same, ahead of every job that waits. */
bool workers_submit_first(workers *pool, void (*job)(void *argument), void *argument);
size_t workers_queued(workers *pool);

/* Runs what is queued, joins the threads and frees the pool. */
void workers_stop(workers *pool);

#endif
