/* Dijkstra's algorithm: always expand the waiting cell with the least g, its cost from the start.
 * Any other route to that cell passes through one that waits at a g no lower, and no move has a
 * negative cost, so its g is final. Where all moves cost the same it spreads as bfs.c does.
 *
 * It is A* with h = 0, and this solver takes no heuristic: see astar.c for the loop. */
#include "common/solvers/search.h"

static solve_status solve(search *run) {
    return best_first_search(run, BY_G_PLUS_H);
}

const solver dijkstra_solver = {
    .name = "dijkstra",
    .title = "Dijkstra",
    .summary = "Expands cells in order of their cost from the start, so it always finds the "
               "cheapest path, round mud and across diagonals. It has no idea where the goal is, "
               "and spreads equally in every direction.",
    .pseudocode =
        "put the start on the frontier @reach first\n"
        "take the cell with the least cost g @expand\n"
        "if it is a goal, trace its parents back @path\n"
        "for each neighbour not yet explored: @reach !first\n"
        "  if it is new, set its g and parent; put it on the frontier @reach new !first\n"
        "  if it is waiting with a higher g, lower that and change its parent @reach lower",
    .solve = solve,
    .takes = TAKES_MOVES,
    .promise = PROMISES_LEAST_COST,
};
