/* Dead-end filling: no path passes through a cell that has one way out, so fill it in. That may
 * leave its neighbour with one way out, and so the filling runs back to the junction.
 *
 *     S---o---o---G        S---o---o---G
 *         |           >
 *         o---o                x   x
 *
 * Loops are never filled, so a breadth-first search picks a way through what is left. A filled cell
 * counts as explored, which keeps that search out of it. */
#include "common/solvers/search.h"

static bool are_several(unsigned ways) {
    return ways & (ways - 1);
}

static void fill_from(search *run, cell at) {
    while (at != run->grid->start && !is_goal(run, at) && !is_explored(run, at) &&
           !search_over_budget(run)) {
        unsigned ways = unexplored_exits(run, at);
        if (are_several(ways)) return;
        search_expand(run, at, NO_COST, NO_COST);
        search_rule_out(run, at);
        if (!ways) return;
        at = maze_neighbour(run->grid, at, take_direction(&ways));
    }
}

static solve_status solve(search *run) {
    for (cell at = 0; at < run->grid->cell_count; at++) {
        unsigned ways = search_exits(run, at);
        if (ways && !are_several(ways)) fill_from(run, at);
    }
    return breadth_first_search(run);
}

const solver dead_end_fill_solver = {
    .name = "dead-end-fill",
    .title = "Dead-end filling",
    .summary = "Looks at the whole maze from above and fills in every dead end, back to the "
               "nearest junction. In a maze without loops only the solution is left. A "
               "breadth-first search then picks the fewest moves through what remains.",
    .pseudocode = "for each dead end that is not the start or a goal: @drop\n"
                  "  fill it in, and go on while that makes a new dead end @drop\n"
                  "search what is left, breadth first @reach | expand !drop\n"
                  "trace the path back from the goal @path",
    .solve = solve,
    .takes = TAKES_MOVES,
    .promise = PROMISES_FEWEST_MOVES,
};
