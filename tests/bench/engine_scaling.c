/* Every algorithm that is linear in theory, at a million cells beside a tenth of that. */
#include "common/base/memory.h"
#include "tests/bench/engine.h"
#include "tests/support/engine.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Random walks, and those that start again or flood again, are not linear. */
#define NOT_LINEAR " wilson aldous-broder ida-star random-mouse flood-fill "

enum { LARGE_SIDE = 1000, SMALL_SIDE = 316, SEEDS = 10 };

typedef struct {
    double seconds, bytes;
} usage;

static usage use(const char *maker, const char *solver_name, int side, int seed) {
    heap_take_peak();
    double began = cpu_seconds();
    maze *grid =
        maze_from_query("generator=%s&width=%d&height=%d&seed=%d", maker, side, side, seed);
    usage used = {cpu_seconds() - began, heap_take_peak()};
    if (solver_name) {
        solution result = solve_as(solver_name, grid, NULL);
        used = (usage){result.time_us / 1e6, heap_take_peak()};
        solution_free(&result);
    }
    maze_release(grid);
    return used;
}

static void measure(const char *name, const char *maker, const char *solver_name, usage *worst) {
    char spaced[64];
    snprintf(spaced, sizeof spaced, " %s ", name);
    if (strstr(NOT_LINEAR, spaced)) return;
    usage small = {0}, large = {0};
    for (int seed = 1; seed <= SEEDS; seed++) {
        usage one = use(maker, solver_name, SMALL_SIDE, seed);
        small = (usage){small.seconds + one.seconds, small.bytes + one.bytes};
        one = use(maker, solver_name, LARGE_SIDE, seed);
        large = (usage){large.seconds + one.seconds, large.bytes + one.bytes};
    }
    usage growth = {large.seconds / small.seconds, large.bytes / small.bytes};
    printf("%-20s %8.1f ms %5.1fx %7.1f MB %5.1fx\n", name, large.seconds * 1e3 / SEEDS,
           growth.seconds, large.bytes / 1e6 / SEEDS, growth.bytes);
    *worst = (usage){fmax(worst->seconds, growth.seconds), fmax(worst->bytes, growth.bytes)};
}

void bench_scaling(void) {
    /* So that both sizes pay for fresh pages. */
    mallopt(M_MMAP_THRESHOLD, 16 << 10);
    printf("Scaling: CPU time and peak heap at 1000 x 1000, and their ratios to 316 x 316\n");
    usage worst = {0};
    for (const generator *const *row = generators; *row; row++)
        measure((*row)->name, (*row)->name, NULL, &worst);
    for (const solver *const *row = solvers; *row; row++) {
        bool jumps = strcmp((*row)->name, "jps") == 0;
        measure((*row)->name, jumps ? "scatter&moves=8" : "kruskal", (*row)->name, &worst);
    }
    printf("worst time %.1fx (target 20: %s), worst memory %.1fx (target 11: %s)\n\n",
           worst.seconds, verdict(worst.seconds <= 20), worst.bytes, verdict(worst.bytes <= 11));
}
