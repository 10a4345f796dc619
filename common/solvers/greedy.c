/* Greedy best-first search: always expand the waiting cell with the least h, the one that looks
 * nearest to the goal. It ignores g, so a detour once taken stays in the path.
 *
 *         # # # #
 *     S > > > > #  G     It runs into the pocket, and fills it before it looks elsewhere.
 *         # # # #
 *
 * It is A* with f = h: see astar.c for the loop. */
#include "common/solvers/search.h"

static solve_status solve(search *run) {
    return best_first_search(run, BY_H_ALONE);
}

const solver greedy_solver = {
    .name = "greedy",
    .title = "Greedy best-first",
    .summary = "Expands the cell that looks nearest to the goal and ignores what it cost to get "
               "there. It is quick on open ground, but walks into traps and keeps the detours.",
    .pseudocode =
        "put the start on the frontier @reach first\n"
        "take the cell with the least estimate h @expand\n"
        "if it is a goal, trace its parents back @path\n"
        "for each neighbour not yet explored: @reach !first\n"
        "  if it is new, set its g and parent; put it on the frontier @reach new !first\n"
        "  if it is waiting with a higher g, lower that and change its parent @reach lower",
    .solve = solve,
    .takes = TAKES_HEURISTIC | TAKES_TIES | TAKES_MOVES,
    .promise = PROMISES_NOTHING,
    .ignores_g = true,
};
