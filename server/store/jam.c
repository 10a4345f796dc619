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
    jam *gate = xcalloc(1, sizeof *gate);
    pthread_mutex_init(&gate->lock, NULL);
    condition_init(&gate->cleared);
    return gate;
}

void jam_free(jam *gate) {
    pthread_cond_destroy(&gate->cleared);
    pthread_mutex_destroy(&gate->lock);
    free(gate);
}

static bool is_jammed(const jam *gate) {
    return monotonic_us() < gate->ends_us;
}

static bool start_or_follow_trial(jam *gate) {
    int64_t now_us = monotonic_us();
    if (now_us >= gate->trial_ends_us) {
        gate->trial_ends_us = now_us + TRIAL_US;
        return true;
    }
    int64_t deadline_us = gate->trial_ends_us - TRIAL_US + FOLLOW_US;
    while (is_jammed(gate))
        if (!condition_wait_until(&gate->cleared, &gate->lock, deadline_us)) return false;
    return true;
}

bool jam_admit(jam *gate) {
    pthread_mutex_lock(&gate->lock);
    bool admitted = !is_jammed(gate) || start_or_follow_trial(gate);
    pthread_mutex_unlock(&gate->lock);
    return admitted;
}

void jam_report(jam *gate, bool timed_out) {
    pthread_mutex_lock(&gate->lock);
    if (timed_out) {
        gate->ends_us = monotonic_us() + JAM_US;
    } else {
        gate->ends_us = gate->trial_ends_us = 0;
        pthread_cond_broadcast(&gate->cleared);
    }
    pthread_mutex_unlock(&gate->lock);
}
