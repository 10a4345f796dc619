/* Hexagons beside squares, for the same number of cells. */
#include "common/base/memory.h"
#include "tests/bench/engine.h"
#include "tests/support/engine.h"

#include <math.h>
#include <stdio.h>

enum { SEEDS = 6 };

/* The best of some rounds: of generating, or if `solver_name` is given, of solving. */
static double seconds_for(const char *shape, const char *recipe_text, const char *solver_name) {
    double spent = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        double best = INFINITY;
        for (int round = 0; round < ROUNDS; round++) {
            double began = cpu_seconds();
            maze *grid = maze_from_query("shape=%s&generator=%s&width=316&height=316&seed=%d",
                                         shape, recipe_text, seed);
            if (solver_name) {
                began = cpu_seconds();
                solution result = solve_as(solver_name, grid, NULL);
                solution_free(&result);
            }
            best = fmin(best, cpu_seconds() - began);
            maze_release(grid);
        }
        spent += best;
    }
    return spent / SEEDS;
}

static void print_row(const char *recipe_text, const char *solver_name) {
    double square = seconds_for("square", recipe_text, solver_name);
    double hex = seconds_for("hex", recipe_text, solver_name);
    printf("%-20s squares %6.2f  hexagons %6.2f  %.2fx (target 2: %s)\n",
           solver_name ? solver_name : recipe_text, square * 1e3, hex * 1e3, hex / square,
           verdict(hex <= 2 * square));
}

int main(void) {
    static const char *const searches[] = {"bfs",
                                           "dfs",
                                           "dijkstra",
                                           "astar",
                                           "greedy",
                                           "bidirectional-bfs",
                                           "bidirectional-astar",
                                           "dead-end-fill",
                                           "tremaux"};
    puts("Generators: CPU milliseconds for 316 x 316");
    for (const generator *const *row = generators; *row; row++)
        if (!(*row)->squares_only) print_row((*row)->name, NULL);
    puts("\nSolvers: the same, on kruskal with loops=0.2");
    for (size_t i = 0; i < COUNT_OF(searches); i++)
        print_row("kruskal&loops=0.2", searches[i]);
    return 0;
}
