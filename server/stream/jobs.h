/* Runs the websocket thread's jobs on the server's pools, and posts each back when it is done.
 * That thread only. */
#ifndef SERVER_STREAM_JOBS_H
#define SERVER_STREAM_JOBS_H

#include "server/stream/mailbox.h"

typedef struct {
    const services *shared;
    mailbox *done;
    size_t away;          /* submitted, and not yet finished */
    atomic_bool stopping; /* from then on, jobs come back undone */
} job_runner;

void jobs_submit(job_runner *runner, hub_job *job);

/* For one that has come back. */
void jobs_finish(job_runner *runner, hub_job *job);

/* Fills in all of the hooks but `wake` and `evict`. */
hub_hooks jobs_hooks(job_runner *runner);

#endif
