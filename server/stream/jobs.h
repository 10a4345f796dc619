/* Runs the hub's jobs, with a pool of threads for each kind, and posts each back when it is done.
 * Any thread. */
#ifndef SERVER_STREAM_JOBS_H
#define SERVER_STREAM_JOBS_H

#include "server/stream/mailbox.h"

typedef struct job_pools job_pools;

/* Borrows all four. */
job_pools *jobs_start(const settings *flags, store *database, server_cache *cache, mailbox *done);

/* Fills in all of the hooks but `wake` and `evict`. */
hub_hooks jobs_hooks(job_pools *pools);
size_t jobs_queued(job_pools *pools);

/* Waits for the jobs that are running. The others, and any submitted later, come back undone. */
void jobs_stop(job_pools *pools);
void jobs_free(job_pools *pools);

#endif
