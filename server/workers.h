/* A pool of threads with a queue. Any thread may submit. */
#ifndef SERVER_WORKERS_H
#define SERVER_WORKERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct workers workers;

/* Whose job it is. Owners take turns, so one with many jobs waiting delays the others by few.
 * URGENT jobs go before all of those, in the order that they came. */
typedef uint32_t job_owner;
#define URGENT UINT32_MAX
#define HOUSEKEEPING (UINT32_MAX - 1)

/* `reserved` of the threads are kept for urgent jobs. */
workers *workers_start(size_t thread_count, size_t reserved, size_t max_queued);

/* False if the queue is full or the pool is stopping; then `job` is never called. */
bool workers_submit(workers *pool, job_owner owner, void (*job)(void *argument), void *argument);

typedef struct {
    size_t all, urgent;
} queue_length;

queue_length workers_queued(workers *pool);

/* Runs what is queued, joins the threads and frees the pool. */
void workers_stop(workers *pool);

#endif
