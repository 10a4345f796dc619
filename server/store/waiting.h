/* Timed waits on the monotonic clock, which setting the date does not move. Any thread. */
#ifndef SERVER_STORE_WAITING_H
#define SERVER_STORE_WAITING_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

void condition_init(pthread_cond_t *condition);

/* False once monotonic_us() has reached the deadline. May wake for no reason. */
bool condition_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, int64_t deadline_us);

#endif
