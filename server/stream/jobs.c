#include "server/stream/jobs.h"

#include "common/base/memory.h"

#include <stdlib.h>

/* A trace takes longest, so it is the one that may not have the viewers' last thread. */
static const struct {
    pool_name pool;
    job_owner owner;
} places[JOB_KINDS] = {
    [JOB_READ] = {POOL_READERS, URGENT},        [JOB_WRITE] = {POOL_WRITERS, URGENT},
    [JOB_TRACE] = {POOL_VIEWERS, HOUSEKEEPING}, [JOB_LIGHT] = {POOL_LIGHT, HOUSEKEEPING},
    [JOB_HEAVY] = {POOL_VIEWERS, URGENT},
};

typedef struct {
    job_runner *runner;
    hub_job *job;
} errand;

static void send_back(errand *task) {
    mailbox_post(task->runner->done, &(letter){.kind = LETTER_JOB, .job = task->job});
    free(task);
}

static void run_errand(void *argument) {
    errand *task = argument;
    if (!task->runner->stopping) task->job->work(task->job);
    send_back(task);
}

void jobs_submit(job_runner *runner, hub_job *job) {
    errand *task = xmemdup(&(errand){runner, job}, 1, sizeof *task);
    workers *pool = runner->shared->pools[places[job->kind].pool];
    runner->away++;
    if (runner->stopping || !workers_submit(pool, places[job->kind].owner, run_errand, task))
        send_back(task);
}

void jobs_finish(job_runner *runner, hub_job *job) {
    runner->away--;
    job->finish(job);
}

static void submit(void *runner, hub_job *job) {
    jobs_submit(runner, job);
}

static bool read_run(void *runner, const char *id, run_record *run, problem *error) {
    return store_get_run(((job_runner *)runner)->shared->database, id, run, error);
}

static trace *find_trace(void *runner, const run_record *run) {
    return cache_find_run_trace(((job_runner *)runner)->shared->cache, run);
}

static trace *build_trace(void *runner, const run_record *run, problem *error) {
    return cache_run_trace(((job_runner *)runner)->shared->cache, run, NULL, error);
}

hub_hooks jobs_hooks(job_runner *runner) {
    return (hub_hooks){.context = runner,
                       .submit = submit,
                       .read_run = read_run,
                       .find_trace = find_trace,
                       .build_trace = build_trace};
}
