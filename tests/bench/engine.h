/* The engine's benchmarks. Each prints a table. One thread. */
#ifndef TESTS_BENCH_ENGINE_H
#define TESTS_BENCH_ENGINE_H

#include <stdbool.h>
#include <time.h>

void bench_search(void);
void bench_generators(const char *floor_program);
void bench_scaling(void);
void bench_encoding(void);

/* The most bytes held at once since the last call, beyond those held then. */
double heap_take_peak(void);

/* Both sides of a comparison run this often, in turn, and the best time of each counts. */
enum { ROUNDS = 3 };

static inline double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static inline const char *verdict(bool met) {
    return met ? "met" : "MISSED";
}

#endif
