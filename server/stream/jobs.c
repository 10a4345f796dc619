#include "server/stream/jobs.h"

#include "common/base/memory.h"
#include "server/workers.h"

#include <semaphore.h>
#include <stdlib.h>

/* A trace that is being built counts against no limit on memory but this. */
enum { MAX_BUILDS = 2 };

struct job_pools {
    store *database;
    server_cache *cache;
    mailbox *done;
    workers *of_kind[JOB_KINDS];
    sem_t builds;
    atomic_bool stopping;
};

typedef struct {
    job_pools *pools;
    hub_job *job;
} errand;

job_pools *jobs_start(const settings *flags, store *database, server_cache *cache, mailbox *done) {
    /* Traces get spare threads, so that one already in the cache is not kept behind cold ones. */
    const size_t threads[JOB_KINDS] = {[JOB_READ] = 2,
                                       [JOB_TRACE] = flags->workers + 2,
                                       [JOB_COUNT] = 1,
                                       [JOB_LIGHT] = 1,
                                       [JOB_HEAVY] = 2};
    job_pools *pools = xmalloc(1, sizeof *pools);
    *pools = (job_pools){.database = database, .cache = cache, .done = done};
    sem_init(&pools->builds, 0, MAX_BUILDS);
    /* Room for a job from every viewer, besides the snapshots. */
    for (int kind = 0; kind < JOB_KINDS; kind++)
        pools->of_kind[kind] = workers_start(threads[kind], flags->max_viewers + 512);
    return pools;
}

static void send_back(errand *task) {
    mailbox_post(task->pools->done, &(letter){.kind = LETTER_JOB, .job = task->job});
    free(task);
}

static void run_errand(void *argument) {
    errand *task = argument;
    if (!task->pools->stopping) task->job->work(task->job);
    send_back(task);
}

static void submit(void *context, hub_job *job) {
    job_pools *pools = context;
    errand *task = xmemdup(&(errand){pools, job}, 1, sizeof *task);
    if (pools->stopping || !workers_submit(pools->of_kind[job->kind], run_errand, task))
        send_back(task);
}

static bool read_run(void *context, const char *id, run_record *run, problem *error) {
    return store_get_run(((job_pools *)context)->database, id, run, error);
}

static trace *build_trace(void *context, const run_record *run, problem *error) {
    job_pools *pools = context;
    trace *steps = cache_find_run_trace(pools->cache, run);
    if (steps) return steps;
    while (sem_wait(&pools->builds) != 0)
        continue; /* interrupted */
    steps = cache_run_trace(pools->cache, run, error);
    sem_post(&pools->builds);
    return steps;
}

static bool exchange_audiences(void *context, run_audience *runs, size_t count, problem *error) {
    return store_exchange_audiences(((job_pools *)context)->database, runs, count, error);
}

hub_hooks jobs_hooks(job_pools *pools) {
    return (hub_hooks){.context = pools,
                       .submit = submit,
                       .read_run = read_run,
                       .build_trace = build_trace,
                       .exchange_audiences = exchange_audiences};
}

size_t jobs_queued(job_pools *pools) {
    size_t queued = 0;
    for (int kind = 0; kind < JOB_KINDS; kind++)
        queued += workers_queued(pools->of_kind[kind]);
    return queued;
}

void jobs_stop(job_pools *pools) {
    pools->stopping = true;
    for (int kind = 0; kind < JOB_KINDS; kind++)
        workers_stop(pools->of_kind[kind]);
}

void jobs_free(job_pools *pools) {
    sem_destroy(&pools->builds);
    free(pools);
}
