/* Every algorithm that is linear in theory, at a million cells beside a tenth of that. Each
 * measurement has a process of its own, so that its peak memory can be read. */
#include "common/base/memory.h"
#include "tests/bench/engine.h"
#include "tests/support/engine.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Random walks, and those that start again or flood again, are not linear. */
#define NOT_LINEAR " wilson aldous-broder ida-star random-mouse flood-fill "

enum { LARGE_SIDE = 1000, SMALL_SIDE = 316, SEEDS = 10 };

typedef struct {
    double seconds, kilobytes;
} usage;

static double status_kilobytes(const char *name) {
    FILE *status = fopen("/proc/self/status", "r");
    char line[256];
    double kilobytes = 0;
    while (status && fgets(line, sizeof line, status))
        if (strncmp(line, name, strlen(name)) == 0) kilobytes = strtod(line + strlen(name), NULL);
    if (status) fclose(status);
    return kilobytes;
}

static usage use(const char *maker, const char *solver_name, int side, int seed) {
    double began = cpu_seconds();
    maze *grid =
        maze_from_query("generator=%s&width=%d&height=%d&seed=%d", maker, side, side, seed);
    usage used = {cpu_seconds() - began, 0};
    if (solver_name) {
        solution result = solve_as(solver_name, grid, NULL);
        used.seconds = result.time_us / 1e6;
        solution_free(&result);
    }
    maze_release(grid);
    return used;
}

static usage use_in_child(const char *maker, const char *solver_name, int side, int seed) {
    int ends[2];
    usage used;
    if (pipe(ends) != 0) exit(1);
    pid_t child = fork();
    if (child == 0) {
        use(maker, solver_name, 8, seed);
        double before = status_kilobytes("VmRSS:");
        used = use(maker, solver_name, side, seed);
        used.kilobytes = status_kilobytes("VmHWM:") - before;
        _exit(write(ends[1], &used, sizeof used) != sizeof used);
    }
    close(ends[1]);
    if (child < 0 || read(ends[0], &used, sizeof used) != sizeof used) exit(1);
    close(ends[0]);
    waitpid(child, NULL, 0);
    return used;
}

static void measure(const char *name, const char *maker, const char *solver_name, usage *worst) {
    char spaced[64];
    snprintf(spaced, sizeof spaced, " %s ", name);
    if (strstr(NOT_LINEAR, spaced)) return;
    usage small = {0}, large = {0};
    for (int seed = 1; seed <= SEEDS; seed++) {
        usage one = use_in_child(maker, solver_name, SMALL_SIDE, seed);
        small = (usage){small.seconds + one.seconds, small.kilobytes + one.kilobytes};
        one = use_in_child(maker, solver_name, LARGE_SIDE, seed);
        large = (usage){large.seconds + one.seconds, large.kilobytes + one.kilobytes};
    }
    usage growth = {large.seconds / small.seconds, large.kilobytes / small.kilobytes};
    printf("%-20s %8.1f ms %5.1fx %7.1f MB %5.1fx\n", name, large.seconds * 1e3 / SEEDS,
           growth.seconds, large.kilobytes / 1024 / SEEDS, growth.kilobytes);
    *worst =
        (usage){fmax(worst->seconds, growth.seconds), fmax(worst->kilobytes, growth.kilobytes)};
}

void bench_scaling(void) {
    /* So that freed memory goes back at once at both sizes. */
    mallopt(M_MMAP_THRESHOLD, 16 << 10);
    printf("Scaling: CPU time and peak memory at 1000 x 1000, and their ratios to 316 x 316\n");
    usage worst = {0};
    for (const generator *const *row = generators; *row; row++)
        measure((*row)->name, (*row)->name, NULL, &worst);
    for (const solver *const *row = solvers; *row; row++) {
        bool jumps = strcmp((*row)->name, "jps") == 0;
        measure((*row)->name, jumps ? "scatter&moves=8" : "kruskal", (*row)->name, &worst);
    }
    printf("worst time %.1fx (target 20: %s), worst memory %.1fx (target 11: %s)\n\n",
           worst.seconds, verdict(worst.seconds <= 20), worst.kilobytes,
           verdict(worst.kilobytes <= 11));
}
