#include "server/budget.h"

#include "common/base/memory.h"

#include <pthread.h>
#include <stdlib.h>

struct budget {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    uint64_t bytes, taken;
    uint64_t next_ticket, served_ticket;
};

budget *budget_new(uint64_t bytes) {
    budget *whole = xcalloc(1, sizeof *whole);
    pthread_mutex_init(&whole->lock, NULL);
    pthread_cond_init(&whole->changed, NULL);
    whole->bytes = bytes;
    return whole;
}

void budget_free(budget *whole) {
    pthread_cond_destroy(&whole->changed);
    pthread_mutex_destroy(&whole->lock);
    free(whole);
}

static void wait_in_line(budget *whole, uint64_t wanted) {
    uint64_t ticket = whole->next_ticket++;
    pthread_cond_broadcast(&whole->changed);
    while (ticket != whole->served_ticket || wanted > whole->bytes - whole->taken)
        pthread_cond_wait(&whole->changed, &whole->lock);
    whole->served_ticket++;
}

void budget_set_share(budget *whole, uint64_t *share, uint64_t wanted) {
    wanted = LESSER(wanted, whole->bytes);
    if (wanted == *share) return;
    pthread_mutex_lock(&whole->lock);
    whole->taken -= *share;
    if (wanted > *share) wait_in_line(whole, wanted);
    whole->taken += *share = wanted;
    pthread_cond_broadcast(&whole->changed);
    pthread_mutex_unlock(&whole->lock);
}

uint64_t budget_taken(budget *whole) {
    pthread_mutex_lock(&whole->lock);
    uint64_t taken = whole->taken;
    pthread_mutex_unlock(&whole->lock);
    return taken;
}
