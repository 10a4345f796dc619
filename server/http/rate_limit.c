#include "server/http/rate_limit.h"

#include "common/base/memory.h"

#include <openssl/rand.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { ADDRESS_BITS = 16, SECOND_US = 1000000, MINUTE_US = 60 * SECOND_US };

struct rate_limit {
    pthread_mutex_t lock;
    int64_t interval_us;
    uint64_t multiplier;                   /* random, so that nobody can aim at another's account */
    int64_t full_at_us[2 << ADDRESS_BITS]; /* when each account will have refilled */
    uint32_t waiting[2 << ADDRESS_BITS];
};

rate_limit *rate_limit_new(uint64_t per_minute) {
    rate_limit *limit = xcalloc(1, sizeof *limit);
    pthread_mutex_init(&limit->lock, NULL);
    limit->interval_us = MINUTE_US / (int64_t)per_minute;
    RAND_bytes((unsigned char *)&limit->multiplier, sizeof limit->multiplier);
    limit->multiplier |= 1;
    return limit;
}

void rate_limit_free(rate_limit *limit) {
    pthread_mutex_destroy(&limit->lock);
    free(limit);
}

rate_account rate_limit_account(const rate_limit *limit, const struct in6_addr *address,
                                bool second) {
    uint64_t network;
    memcpy(&network, address->s6_addr + (IN6_IS_ADDR_V4MAPPED(address) ? 8 : 0), sizeof network);
    network ^= network >> 32;
    return (rate_account)(network * limit->multiplier >> (64 - ADDRESS_BITS)) * 2 + second;
}

static unsigned seconds_of_debt(int64_t full_at_us, int64_t now_us) {
    int64_t wait_us = full_at_us - now_us - MINUTE_US;
    return wait_us <= 0 ? 0 : (unsigned)((wait_us + SECOND_US - 1) / SECOND_US);
}

unsigned rate_limit_take(rate_limit *limit, rate_account account, int64_t now_us) {
    pthread_mutex_lock(&limit->lock);
    int64_t full_at_us = GREATER(limit->full_at_us[account], now_us) + limit->interval_us;
    unsigned seconds = seconds_of_debt(full_at_us, now_us);
    if (!seconds) limit->full_at_us[account] = full_at_us;
    pthread_mutex_unlock(&limit->lock);
    return seconds;
}

void rate_limit_adjust(rate_limit *limit, rate_account account, int64_t count, int64_t now_us) {
    pthread_mutex_lock(&limit->lock);
    limit->full_at_us[account] =
        GREATER(limit->full_at_us[account], now_us) + count * limit->interval_us;
    pthread_mutex_unlock(&limit->lock);
}

unsigned rate_limit_debt(rate_limit *limit, rate_account account, int64_t now_us) {
    pthread_mutex_lock(&limit->lock);
    unsigned seconds = seconds_of_debt(limit->full_at_us[account], now_us);
    pthread_mutex_unlock(&limit->lock);
    return seconds;
}

bool rate_limit_enter_queue(rate_limit *limit, rate_account account, uint64_t most) {
    pthread_mutex_lock(&limit->lock);
    bool entered = limit->waiting[account] < most;
    limit->waiting[account] += entered;
    pthread_mutex_unlock(&limit->lock);
    return entered;
}

void rate_limit_leave_queue(rate_limit *limit, rate_account account) {
    pthread_mutex_lock(&limit->lock);
    limit->waiting[account]--;
    pthread_mutex_unlock(&limit->lock);
}
