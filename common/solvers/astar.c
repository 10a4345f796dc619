/* A*: always expand the waiting cell with the least f = g + h.
 *
 *     start ======= cell . . . . . . goal
 *              g             h
 *
 * g is the cost of the best route found to the cell, and h estimates the rest. If h never
 * overestimates, no path through a cell costs less than its f. So when a goal has the least f of
 * all, nothing that still waits can beat it.
 *
 * Dijkstra's algorithm is this loop with h = 0, and greedy search is this loop with f = h. */
#include "common/solvers/heuristic.h"
#include "common/solvers/search.h"

solve_status best_first_search(search *run, ranking order) {
    bool ignore_g = order == BY_H_ALONE;
    const maze *grid = run->grid;
    estimator guide = estimator_for(run, TO_GOALS);
    open_list *open = search_open_list(run, 0);
    cost *g = search_table(run, sizeof *g); /* valid for cells that have been reached */

    cost start_h = estimate(&guide, grid->start), start_f = start_h;
    g[grid->start] = 0;
    search_reach_start(run, grid->start, start_h);
    open_list_push(open, rank(&guide, grid->start, start_f, start_h));

    while (!open_list_is_empty(open)) {
        ranked best = open_list_pop(open);
        cell at = ranked_cell(best);
        /* A cell that got a better route is in the queue twice; this is the stale entry. */
        if (is_explored(run, at)) continue;
        if (search_over_budget(run)) return search_out_of_budget(run);
        cost f = best.key, h = ignore_g ? f : f - g[at];
        search_expand(run, at, g[at], h);
        /* Only now is the route to the goal known to be the best, not when it was first seen. */
        if (is_goal(run, at)) return search_found(run, at);

        for (unsigned ways = search_exits(run, at); ways;) {
            direction way = take_direction(&ways);
            cell next = maze_neighbour(grid, at, way);
            if (is_explored(run, next)) continue;
            cost next_g = g[at] + maze_entry_cost(grid, next, way);
            bool has_route_as_good = is_reached(run, next) && g[next] <= next_g;
            if (has_route_as_good) continue;

            cost next_h = estimate(&guide, next);
            cost next_f = ignore_g ? next_h : next_g + next_h;
            g[next] = next_g;
            search_reach(run, next, at, way, next_g, next_h);
            open_list_push(open, rank(&guide, next, next_f, next_h));
        }
    }
    return SOLVE_UNREACHABLE;
}

static solve_status solve(search *run) {
    return best_first_search(run, BY_G_PLUS_H);
}

const solver astar_solver = {
    .name = "astar",
    .title = "A*",
    .summary = "Expands the cell whose cost so far plus estimate of the rest is least. If the "
               "estimate never overshoots it finds the best path, and the closer the estimate the "
               "fewer cells it needs. A weight above 1 trades that guarantee for speed.",
    .pseudocode =
        "put the start on the frontier @reach first\n"
        "take the cell with the least f = g + h @expand\n"
        "if it is a goal, trace its parents back @path\n"
        "for each neighbour not yet explored: @reach !first\n"
        "  if it is new, set its g and parent; put it on the frontier @reach new !first\n"
        "  if it is waiting with a higher g, lower that and change its parent @reach lower",
    .solve = solve,
    .takes = TAKES_HEURISTIC | TAKES_WEIGHT | TAKES_TIES | TAKES_MOVES,
    .promise = PROMISES_LEAST_COST,
};
