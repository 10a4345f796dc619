#include "server/workers.h"

#include "common/base/memory.h"
#include "server/log.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    void (*run)(void *argument);
    void *argument;
    uint32_t owner;
    uint64_t round; /* the queue is in this order, and an owner has one job a round */
} job_entry;

struct workers {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    job_entry *ring;
    size_t capacity, first, queued;
    uint64_t round; /* of the job last taken */
    bool stopping;
    pthread_t *threads;
    size_t thread_count;
};

static job_entry *job_at(workers *pool, size_t place) {
    return &pool->ring[(pool->first + place) % pool->capacity];
}

/* False once the pool is stopping and the queue is empty. */
static bool take_job(workers *pool, job_entry *job) {
    pthread_mutex_lock(&pool->lock);
    while (!pool->queued && !pool->stopping)
        pthread_cond_wait(&pool->changed, &pool->lock);
    bool taken = pool->queued > 0;
    if (taken) {
        *job = *job_at(pool, 0);
        pool->round = job->round;
        pool->first = (pool->first + 1) % pool->capacity;
        pool->queued--;
    }
    pthread_mutex_unlock(&pool->lock);
    return taken;
}

static void *work(void *pool) {
    for (job_entry job; take_job(pool, &job);)
        job.run(job.argument);
    return NULL;
}

workers *workers_start(size_t thread_count, size_t max_queued) {
    workers *pool = xcalloc(1, sizeof *pool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    pool->capacity = max_queued;
    pool->ring = xcalloc(max_queued, sizeof *pool->ring);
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

static uint64_t next_round_of(workers *pool, uint32_t owner) {
    for (size_t place = pool->queued; place-- > 0;)
        if (job_at(pool, place)->owner == owner) return job_at(pool, place)->round + 1;
    return pool->round + 1;
}

static void insert_in_turn(workers *pool, job_entry job) {
    job.round = next_round_of(pool, job.owner);
    size_t place = pool->queued;
    for (; place > 0 && job_at(pool, place - 1)->round > job.round; place--)
        *job_at(pool, place) = *job_at(pool, place - 1);
    *job_at(pool, place) = job;
}

static void insert_first(workers *pool, job_entry job) {
    job.round = pool->round;
    pool->first = (pool->first + pool->capacity - 1) % pool->capacity;
    *job_at(pool, 0) = job;
}

static bool add_job(workers *pool, job_entry job, void (*insert)(workers *, job_entry)) {
    pthread_mutex_lock(&pool->lock);
    bool accepted = !pool->stopping && pool->queued < pool->capacity;
    if (accepted) {
        insert(pool, job);
        pool->queued++;
        pthread_cond_signal(&pool->changed);
    }
    pthread_mutex_unlock(&pool->lock);
    return accepted;
}

bool workers_submit(workers *pool, void (*job)(void *argument), void *argument) {
    return workers_submit_for(pool, 0, job, argument);
}

bool workers_submit_for(workers *pool, uint32_t owner, void (*job)(void *argument),
                        void *argument) {
    return add_job(pool, (job_entry){.run = job, .argument = argument, .owner = owner},
                   insert_in_turn);
}

bool workers_submit_first(workers *pool, void (*job)(void *argument), void *argument) {
    return add_job(pool, (job_entry){.run = job, .argument = argument}, insert_first);
}

size_t workers_queued(workers *pool) {
    pthread_mutex_lock(&pool->lock);
    size_t queued = pool->queued;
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
    free(pool->ring);
    free(pool);
}
