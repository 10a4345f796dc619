#include "common/solvers/solver.h"

#include <string.h>

extern const solver dfs_solver, bfs_solver, dijkstra_solver, astar_solver, greedy_solver,
    bidirectional_bfs_solver, bidirectional_astar_solver, ida_star_solver, jps_solver,
    wall_follower_solver, pledge_solver, tremaux_solver, dead_end_fill_solver, random_mouse_solver,
    flood_fill_solver, tour_solver, theta_star_solver;

const solver *const solvers[] = {
    &dfs_solver,
    &bfs_solver,
    &dijkstra_solver,
    &astar_solver,
    &greedy_solver,
    &bidirectional_bfs_solver,
    &bidirectional_astar_solver,
    &ida_star_solver,
    &jps_solver,
    &wall_follower_solver,
    &pledge_solver,
    &tremaux_solver,
    &dead_end_fill_solver,
    &random_mouse_solver,
    &flood_fill_solver,
    &tour_solver,
    &theta_star_solver,
    NULL,
};

const char *const heuristic_names[] = {"manhattan", "euclidean", "octile",    "chebyshev",
                                       "zero",      "shape",     "landmarks", NULL};
const char *const tie_rule_names[] = {"low-h", "high-h", "newest", "oldest", NULL};
const char *const wall_hand_names[] = {"left", "right", NULL};
const char *const tour_stops_names[] = {"loot", "goals", NULL};
const char *const objective_names[] = {"goal", "loot", "goals", "any-angle", NULL};

const solver *solver_named(const char *name) {
    for (const solver *const *row = solvers; *row; row++)
        if (strcmp((*row)->name, name) == 0) return *row;
    return NULL;
}
