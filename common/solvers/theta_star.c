/* Theta* (Nash, Daniel, Koenig and Felner) is A* with one change: a cell's parent need not be its
 * neighbour. If the new cell can see the parent of the cell being expanded, it takes that as its
 * own, and the bend between them is gone.
 *
 *     P --- . --- at                P .
 *                   \         >          ` ~ .
 *                    next                      ` next
 *
 * The parents that are left are the waypoints. The path is nearly the shortest between cell
 * centres, but not always: only the parent's line is ever tried. */
#include "common/solvers/heuristic.h"
#include "common/solvers/sight.h"

#include <math.h>

enum { SIGHTED_CELLS_PER_EVENT = 4 };

/* Lengths are rounded, so two routes along one line can differ by this much. */
enum { ROUNDING = 16 };

static bool can_see(search *run, cell from, cell to) {
    const maze *grid = run->grid;
    sight_line line = sight_line_between(grid, from, to);
    uint32_t crossed = 0;
    for (direction way; from != to && grid->exits[from] >> (way = sight_line_next(&line)) & 1;
         crossed++)
        from = maze_neighbour(grid, from, way);
    search_spend(run, 1 + crossed / SIGHTED_CELLS_PER_EVENT);
    return from == to;
}

static cost length_between(const maze *grid, cell from, cell to) {
    double dx = (double)maze_x(grid, to) - maze_x(grid, from),
           dy = (double)maze_y(grid, to) - maze_y(grid, from);
    return (cost)(sqrt(dx * dx + dy * dy) * COST_STRAIGHT + 0.5);
}

/* The chain of parents, less any that the waypoint before can see past. */
static void list_waypoints(search *run, const cell *parent, cell goal) {
    cell_list *waypoints = &run->memory->notable;
    cell start = run->grid->start;
    cell_list_add(waypoints, goal);
    for (cell last = goal; last != start;) {
        cell next = can_see(run, last, start) ? start : parent[last];
        while (next != start && !search_over_budget(run) && can_see(run, last, parent[next]))
            next = parent[next];
        cell_list_add(waypoints, last = next);
    }
    cell_list_reverse(waypoints, 0);
    run->result.notable.name = "waypoints";
}

/* Lists the cells that the lines cross. Without diagonals it passes a corner on one side. */
static solve_status trace_lines(search *run) {
    const maze *grid = run->grid;
    const cell_list *waypoints = &run->memory->notable;
    cell_list *path = &run->memory->path;
    cell at = grid->start;
    cell_list_add(path, at);
    for (uint32_t i = 1; i < waypoints->count; i++) {
        cell to = waypoints->cells[i];
        run->result.cost += length_between(grid, at, to);
        for (sight_line line = sight_line_between(grid, at, to); at != to;) {
            direction way = sight_line_next(&line);
            if (way == line.diagonal && grid->moves == 4)
                cell_list_add(path, maze_neighbour(grid, at, line.across));
            cell_list_add(path, at = maze_neighbour(grid, at, way));
        }
    }
    return SOLVE_FOUND;
}

static solve_status solve(search *run) {
    const maze *grid = run->grid;
    if (grid->has_costs)
        return search_unsupported(
            run, "Theta* measures straight lines, so it needs every cell to cost 1");
    estimator guide = estimator_for(run, TO_GOALS);
    open_list *open = search_open_list(run, 0);
    cost *g = search_table(run, sizeof *g);
    cell *parent = search_table(run, sizeof *parent);

    cost start_h = estimate(&guide, grid->start);
    g[grid->start] = 0;
    parent[grid->start] = grid->start;
    search_reach_start(run, grid->start, start_h);
    open_list_push(open, rank(&guide, grid->start, start_h, start_h));

    while (!open_list_is_empty(open)) {
        ranked best = open_list_pop(open);
        cell at = ranked_cell(best);
        if (is_explored(run, at)) continue; /* stale, as in astar.c */
        if (search_over_budget(run)) return search_out_of_budget(run);
        search_expand(run, at, g[at], best.key - g[at]);
        if (is_goal(run, at)) {
            list_waypoints(run, parent, at);
            return trace_lines(run);
        }

        for (unsigned ways = grid->exits[at]; ways;) {
            direction way = take_direction(&ways);
            cell next = maze_neighbour(grid, at, way);
            /* A cell that has this parent already would only be offered the same line again. */
            if (is_explored(run, next) || (is_reached(run, next) && parent[next] == parent[at]))
                continue;
            cell from = can_see(run, parent[at], next) ? parent[at] : at;
            cost next_g = g[from] + length_between(grid, from, next);
            if (is_reached(run, next) && g[next] <= next_g + ROUNDING) continue;

            cost next_h = estimate(&guide, next);
            g[next] = next_g;
            parent[next] = from;
            search_reach(run, next, from, way, next_g, next_h);
            open_list_push(open, rank(&guide, next, next_g + next_h, next_h));
        }
    }
    return SOLVE_UNREACHABLE;
}

const solver theta_star_solver = {
    .name = "theta-star",
    .title = "Theta*",
    .summary = "A* for paths at any angle. A cell skips its parent whenever it can see the one "
               "before, so the path is a few straight lines between waypoints, and on open "
               "ground just one. It is close to the shortest such path, with no promise.",
    .pseudocode =
        "put the start on the frontier @reach first\n"
        "take the cell with the least f = g + h @expand\n"
        "if it is a goal, its parents are the waypoints @path\n"
        "for each neighbour, from this cell's parent if in sight, else from here: @reach !first\n"
        "  if it is new, set its g and parent; put it on the frontier @reach new !first\n"
        "  if it is waiting with a higher g, lower that and change its parent @reach lower",
    .solve = solve,
    .promise = PROMISES_NOTHING,
    .objective = OBJECTIVE_ANY_ANGLE,
    .squares_only = "Theta* follows lines of sight across squares",
};
