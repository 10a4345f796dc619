#include "server/store/jam.h"

#include "common/base/memory.h"
#include "server/playback.h"
#include "server/store/driver.h"
#include "server/store/waiting.h"

#include <stdlib.h>

enum { JAM_US = 10000000, TRIAL_US = LOCK_WAIT_MS * 1000, FOLLOW_US = TRIAL_US / 2 };

struct jam {
    pthread_mutex_t lock;
    pthread_cond_t cleared;
    int64_t ends_us, trial_ends_us;
};

jam *jam_new(void) {
    jam *writes = xcalloc(1, sizeof *writes);
    pthread_mutex_init(&writes->lock, NULL);
    condition_init(&writes->cleared);
    return writes;
}

void jam_free(jam *writes) {
    pthread_cond_destroy(&writes->cleared);
    pthread_mutex_destroy(&writes->lock);
    free(writes);
}

static bool is_jammed(const jam *writes) {
    return monotonic_us() < writes->ends_us;
}

static bool start_or_follow_trial(jam *writes) {
    int64_t now_us = monotonic_us();
    if (now_us >= writes->trial_ends_us) {
        writes->trial_ends_us = now_us + TRIAL_US;
        return true;
    }
    int64_t deadline_us = writes->trial_ends_us - TRIAL_US + FOLLOW_US;
    while (is_jammed(writes))
        if (!condition_wait_until(&writes->cleared, &writes->lock, deadline_us)) return false;
    return true;
}

bool jam_admit(jam *writes) {
    pthread_mutex_lock(&writes->lock);
    bool admitted = !is_jammed(writes) || start_or_follow_trial(writes);
    pthread_mutex_unlock(&writes->lock);
    return admitted;
}

void jam_report(jam *writes, bool timed_out) {
    pthread_mutex_lock(&writes->lock);
    if (timed_out) {
        writes->ends_us = monotonic_us() + JAM_US;
    } else {
        writes->ends_us = writes->trial_ends_us = 0;
        pthread_cond_broadcast(&writes->cleared);
    }
    pthread_mutex_unlock(&writes->lock);
}
