/* Dijkstra's algorithm is A* with no estimate: see astar.c for the loop. */
#include "common/solvers/search.h"

static solve_status solve(search *run) {
    return best_first_search(run, false);
}

const solver dijkstra_solver = {
    .name = "dijkstra",
    .title = "Dijkstra",
    .summary = "Expands cells in order of their cost from the start, so it always finds the "
               "cheapest path, round mud and across diagonals. It has no idea where the goal is, "
               "and spreads equally in every direction.",
    .pseudocode = "put the start on the frontier\n"
                  "take the cell with the least cost g @expand\n"
                  "if it is a goal, trace its parents back @path\n"
                  "for each neighbour that this gives a lower g:\n"
                  "  set its g and parent; put it on the frontier @reach",
    .solve = solve,
    .takes = TAKES_MOVES,
    .promise = PROMISES_LEAST_COST,
};
