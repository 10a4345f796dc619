/* The calling thread's CPU time. */
#ifndef COMMON_SOLVERS_CLOCK_H
#define COMMON_SOLVERS_CLOCK_H

#include <time.h>

static inline double thread_time_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

#endif
