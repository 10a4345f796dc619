#include "server/workers.h"

#include "common/base/memory.h"
#include "server/log.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

typedef struct waiting_job {
    TAILQ_ENTRY(waiting_job) in_queue;
    void (*run)(void *argument);
    void *argument;
    job_owner owner;
    uint64_t round; /* the queue is in this order, and an owner has one job a round */
} waiting_job;

struct workers {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    TAILQ_HEAD(job_queue, waiting_job) urgent, ordinary;
    queue_length queued;
    size_t max_queued;
    size_t open_threads; /* how many more ordinary jobs may run now */
    uint64_t round;      /* of the ordinary job last taken */
    bool stopping;
    pthread_t *threads;
    size_t thread_count;
};

static waiting_job *take_job(workers *pool) {
    bool urgent = !TAILQ_EMPTY(&pool->urgent);
    struct job_queue *queue = urgent ? &pool->urgent : &pool->ordinary;
    waiting_job *job = TAILQ_FIRST(queue);
    if (!job || (!urgent && !pool->open_threads)) return NULL;
    TAILQ_REMOVE(queue, job, in_queue);
    pool->queued.all--;
    pool->queued.urgent -= urgent;
    pool->open_threads -= !urgent;
    if (!urgent) pool->round = job->round;
    return job;
}

static void *work(void *argument) {
    workers *pool = argument;
    pthread_mutex_lock(&pool->lock);
    for (waiting_job *job; (job = take_job(pool)) || !pool->stopping; free(job)) {
        if (!job) {
            pthread_cond_wait(&pool->changed, &pool->lock);
            continue;
        }
        pthread_mutex_unlock(&pool->lock);
        job->run(job->argument);
        pthread_mutex_lock(&pool->lock);
        /* If this thread turns to an urgent job, another can have the place that it leaves. */
        if (job->owner != URGENT && !pool->open_threads++ && pool->queued.urgent)
            pthread_cond_signal(&pool->changed);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

workers *workers_start(size_t thread_count, size_t reserved, size_t max_queued) {
    workers *pool = xcalloc(1, sizeof *pool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    TAILQ_INIT(&pool->urgent);
    TAILQ_INIT(&pool->ordinary);
    pool->max_queued = max_queued;
    pool->open_threads = thread_count - reserved;
    pool->thread_count = thread_count;
    pool->threads = xcalloc(thread_count, sizeof *pool->threads);
    for (size_t i = 0; i < thread_count; i++) {
        int failure = pthread_create(&pool->threads[i], NULL, work, pool);
        if (!failure) continue;
        log_line(LEVEL_ERROR, "cannot start a thread: %s", strerror(failure));
        abort();
    }
    return pool;
}

static uint64_t next_round_of(workers *pool, job_owner owner) {
    waiting_job *job;
    TAILQ_FOREACH_REVERSE(job, &pool->ordinary, job_queue, in_queue) {
        if (job->owner == owner) return job->round + 1;
    }
    return pool->round + 1;
}

static void insert_in_turn(workers *pool, waiting_job *job) {
    job->round = next_round_of(pool, job->owner);
    waiting_job *before = TAILQ_LAST(&pool->ordinary, job_queue);
    while (before && before->round > job->round)
        before = TAILQ_PREV(before, job_queue, in_queue);
    if (before)
        TAILQ_INSERT_AFTER(&pool->ordinary, before, job, in_queue);
    else
        TAILQ_INSERT_HEAD(&pool->ordinary, job, in_queue);
}

static void add_job(workers *pool, waiting_job *job) {
    if (job->owner == URGENT)
        TAILQ_INSERT_TAIL(&pool->urgent, job, in_queue);
    else
        insert_in_turn(pool, job);
    pool->queued.all++;
    pool->queued.urgent += job->owner == URGENT;
    pthread_cond_signal(&pool->changed);
}

bool workers_submit(workers *pool, job_owner owner, void (*job)(void *argument), void *argument) {
    waiting_job entry = {.run = job, .argument = argument, .owner = owner};
    pthread_mutex_lock(&pool->lock);
    bool accepted = !pool->stopping && pool->queued.all < pool->max_queued;
    if (accepted) add_job(pool, xmemdup(&entry, 1, sizeof entry));
    pthread_mutex_unlock(&pool->lock);
    return accepted;
}

queue_length workers_queued(workers *pool) {
    pthread_mutex_lock(&pool->lock);
    queue_length queued = pool->queued;
    pthread_mutex_unlock(&pool->lock);
    return queued;
}

void workers_stop(workers *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool->threads);
    free(pool);
}
