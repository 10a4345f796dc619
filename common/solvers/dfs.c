/* Depth-first search: go on from the cell reached last, choosing at random at each fork, and at a
 * dead end back up to the latest fork that has a way left. It enters no cell twice, so it ends, but
 * nothing draws it to the goal or to a short path.
 *
 * The textbook's stack is the chain of parents here: each cell remembers the move that entered it.
 */
#include "common/solvers/search.h"

static solve_status solve(search *run) {
    const maze *grid = run->grid;
    cell at = grid->start;
    cost g = 0;
    search_reach_start(run, at, NO_COST);
    for (;;) {
        if (search_over_budget(run)) return search_out_of_budget(run);
        search_expand(run, at, g, NO_COST);
        if (is_goal(run, at)) return search_found(run, at);

        unsigned choices = 0;
        for (unsigned ways = search_exits(run, at); ways;) {
            direction way = take_direction(&ways);
            cell next = maze_neighbour(grid, at, way);
            if (is_explored(run, next)) continue;
            choices |= 1U << way;
            search_reach(run, next, at, way, g + maze_entry_cost(grid, next, way), NO_COST);
        }
        /* At a dead end, back up to the latest fork that has a way left. */
        for (; !choices; choices = unexplored_exits(run, at)) {
            if (at == grid->start) return SOLVE_UNREACHABLE;
            g -= maze_entry_cost(grid, at, came_by(run, at));
            at = search_parent(run, at);
        }
        direction way = dice_bit_of(&run->random, choices);
        at = maze_neighbour(grid, at, way);
        g += maze_entry_cost(grid, at, way);
    }
}

const solver dfs_solver = {
    .name = "dfs",
    .title = "Depth-first search",
    .summary = "Follows one passage as far as it goes, choosing at random at each fork, and backs "
               "up at dead ends. It finds a path if there is one, but where the maze has loops "
               "that path can be far from the shortest.",
    .pseudocode = "put the start on a stack @reach first\n"
                  "take the cell on top of the stack @expand\n"
                  "if it is a goal, trace its parents back @path\n"
                  "for each unexplored neighbour, in random order: @reach !first\n"
                  "  set its parent; push it on the stack @reach !first",
    .solve = solve,
    .takes = TAKES_SEED | TAKES_MOVES,
    .promise = PROMISES_NOTHING,
};
