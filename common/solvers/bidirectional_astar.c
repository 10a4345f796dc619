/* A* from both ends, each half aiming at the other's origin. A cell that both have reached is a
 * meeting, and gives a path whose cost is the sum of its two g.
 *
 *     start ======= meeting ======= goal
 *          forward g       backward g
 *
 * The first meeting need not be the best. But a better path must pass through each half's frontier
 * at an f below the best meeting's cost, so the search is over once either half has no such cell.
 */
#include "common/solvers/heuristic.h"
#include "common/solvers/two_ended.h"

typedef struct {
    uint8_t *notes;
    cost *g;
    open_list *open;
    estimator guide;
} half;

typedef struct {
    cell at;
    cost total;
} meeting;

static half half_new(search *run, int which, estimate_aim aim) {
    half side = {.notes = half_notes_new(run), .open = search_open_list(run, which)};
    side.g = search_table(run, sizeof *side.g);
    side.guide = estimator_for(run, aim);
    return side;
}

static void reach(search *run, half *side, cell at, cell parent, direction way, cost g) {
    cost h = estimate(&side->guide, at), f = g + h;
    side->notes[at] = WAITING | way;
    side->g[at] = g;
    search_reach(run, at, parent, way, g, h);
    open_list_push(side->open, rank(&side->guide, at, f, h));
}

static void expand(search *run, half *side, const half *other, cell at, cost f, meeting *best) {
    const maze *grid = run->grid;
    cost h = f - side->g[at];
    side->notes[at] |= EXPLORED;
    search_expand(run, at, side->g[at], h);
    for (unsigned ways = search_exits(run, at); ways;) {
        direction way = take_direction(&ways);
        cell next = maze_neighbour(grid, at, way);
        if (side->notes[next] & EXPLORED) continue;
        /* The path will take the backward half's moves in reverse. */
        cell entered = run->backward ? at : next;
        cost g = side->g[at] + maze_entry_cost(grid, entered, way);
        if (side->notes[next] && side->g[next] <= g) continue;
        reach(run, side, next, at, way, g);
        if (other->notes[next] && g + other->g[next] < best->total)
            *best = (meeting){next, g + other->g[next]};
    }
}

static solve_status solve(search *run) {
    const maze *grid = run->grid;
    half halves[2];
    halves[0] = half_new(run, 0, TO_GOALS);
    halves[1] = half_new(run, 1, FROM_START);
    reach(run, &halves[0], grid->start, NO_CELL, NORTH, 0);
    run->backward = true;
    for (uint32_t i = 0; i < grid->goal_count; i++)
        reach(run, &halves[1], grid->goals[i], NO_CELL, NORTH, 0);

    meeting best = {grid->start, is_goal(run, grid->start) ? 0 : COST_INFINITE};
    for (int turn = 0; !open_list_is_empty(halves[turn].open);) {
        ranked entry = open_list_pop(halves[turn].open);
        cell at = ranked_cell(entry);
        cost f = entry.key;
        if (halves[turn].notes[at] & EXPLORED) continue; /* stale, as in astar.c */
        if (f >= best.total) break;
        if (search_over_budget(run)) return search_out_of_budget(run);
        run->backward = turn;
        expand(run, &halves[turn], &halves[!turn], at, f, &best);
        turn = !turn;
    }
    if (best.total == COST_INFINITE) return SOLVE_UNREACHABLE;
    return halves_meet(run, halves[0].notes, halves[1].notes, best.at);
}

const solver bidirectional_astar_solver = {
    .name = "bidirectional-astar",
    .title = "Bidirectional A*",
    .summary = "Two A* searches take turns, each aiming at the other's origin. Their first contact "
               "need not be the best path, so they go on until no waiting cell could beat the best "
               "meeting so far.",
    .pseudocode = "start one A* at the start and one at the goals @reach first\n"
                  "in turn, take a side's cell with the least f = g + h @expand\n"
                  "if that f is no better than the best meeting, join the halves @path\n"
                  "update its neighbours, as A* does @reach !first\n"
                  "a neighbour that both sides have reached is a meeting @reach meet",
    .solve = solve,
    .takes = TAKES_HEURISTIC | TAKES_WEIGHT | TAKES_TIES | TAKES_MOVES,
    .promise = PROMISES_LEAST_COST,
};
