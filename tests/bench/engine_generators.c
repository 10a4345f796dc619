/* Whole recipes beside bare loops that only carve. */
#include "common/base/memory.h"
#include "tests/bench/engine.h"
#include "tests/support/engine.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* As many as the bare loops average over. Wilson's time varies a lot from seed to seed. */
enum { SEEDS = 10 };

static double time_floor(const char *program, const char *name) {
    char command[512], answer[32] = "";
    snprintf(command, sizeof command, "%s %s 1000", program, name);
    FILE *output = popen(command, "r");
    bool answered = output && fgets(answer, sizeof answer, output);
    if (!output || pclose(output) != 0 || !answered) exit(1);
    return strtod(answer, NULL) / 1e6;
}

static double time_ours(const char *name) {
    double spent = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        double began = cpu_seconds();
        maze *grid = maze_from_query("generator=%s&width=1000&height=1000&seed=%d", name, seed);
        spent += cpu_seconds() - began;
        uint32_t passage_ends = 0;
        for (cell at = 0; at < grid->cell_count; at++)
            passage_ends += (uint32_t)__builtin_popcount(maze_exits(grid, at));
        if (passage_ends != 2 * (grid->cell_count - 1)) exit(1);
        maze_release(grid);
    }
    return spent / SEEDS;
}

void bench_generators(const char *floor_program) {
    static const char *const names[] = {"backtracker", "kruskal", "wilson"};
    bool has_floor = access(floor_program, X_OK) == 0;
    printf("Generators: CPU milliseconds for 1000 x 1000%s\n",
           has_floor ? "" : " (no ratios: FLOOR_SOURCE is not set)");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        double bare = INFINITY, ours = INFINITY;
        for (int round = 0; round < ROUNDS; round++) {
            if (has_floor) bare = fmin(bare, time_floor(floor_program, names[i]));
            ours = fmin(ours, time_ours(names[i]));
        }
        printf("%-12s ours %6.1f", names[i], ours * 1e3);
        if (has_floor)
            printf("  bare loop %6.1f  %.2fx (target 1.5: %s)", bare * 1e3, ours / bare,
                   verdict(ours <= 1.5 * bare));
        putchar('\n');
    }
    putchar('\n');
}
