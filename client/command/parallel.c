#include "client/command/parallel.h"

#include "client/command/terminal.h"
#include "common/base/memory.h"

#include <pthread.h>
#include <sched.h>

typedef struct {
    void (*job)(void *context, size_t index);
    void *context;
    size_t count;
    pthread_mutex_t lock; /* guards the rest */
    size_t started, done;
    progress bar;
} crew;

static void *work(void *shared) {
    crew *self = shared;
    pthread_mutex_lock(&self->lock);
    while (self->started < self->count) {
        size_t index = self->started++;
        progress_update(&self->bar, self->done, self->count);
        pthread_mutex_unlock(&self->lock);
        self->job(self->context, index);
        pthread_mutex_lock(&self->lock);
        progress_update(&self->bar, ++self->done, self->count);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static size_t core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

void parallel_for(size_t count, uint32_t threads, const char *unit,
                  void (*job)(void *context, size_t index), void *context) {
    crew self = {job, context, count, PTHREAD_MUTEX_INITIALIZER, .bar.unit = unit};
    size_t wanted = threads ? threads : core_count(), hired = 0;
    pthread_t others[PARALLEL_MAX_THREADS - 1];
    while (hired + 1 < LESSER(wanted, count) && hired < COUNT_OF(others) &&
           pthread_create(&others[hired], NULL, work, &self) == 0)
        hired++;
    work(&self);
    while (hired)
        pthread_join(others[--hired], NULL);
    progress_erase(&self.bar);
}
