/* Iterative deepening A*: search depth first, but turn back wherever f = g + h passes a limit. If
 * that finds no goal, raise the limit to the least f that passed it, and start again. No limit is
 * skipped, so the first goal found is by the best path, with no queue at all.
 *
 * It keeps the best g of each cell, as IDA* on a grid must: without that it would try every one of
 * the exponentially many routes to the same cell. */
#include "common/solvers/heuristic.h"
#include "common/solvers/search.h"

typedef struct {
    estimator guide;
    cost *best_g;
    uint32_t *round_of; /* the round in which a cell was last entered */
    uint8_t *untried;   /* for the cells on the route, the ways that are left */
    uint32_t round, depth;
    cost limit, next_limit;
} deepening;

static void enter(search *run, deepening *state, cell at, cell parent, cost g, cost h) {
    state->best_g[at] = g;
    state->round_of[at] = state->round;
    state->untried[at] = (uint8_t)search_exits(run, at);
    /* It has no frontier: what it holds at once is the route. */
    if (++state->depth > run->result.peak_frontier) run->result.peak_frontier = state->depth;
    search_visit(run, at, parent, g, h);
}

/* Tries the next way out of a cell, and returns where the search is then. */
static cell try_next_way(search *run, deepening *state, cell at) {
    unsigned ways = state->untried[at];
    direction way = take_direction(&ways);
    state->untried[at] = (uint8_t)ways;
    cell next = maze_neighbour(run->grid, at, way);
    cost g = state->best_g[at] + maze_entry_cost(run->grid, next, way);
    bool tried_this_round = g == state->best_g[next] && state->round_of[next] == state->round;
    if (g > state->best_g[next] || tried_this_round) return at;
    cost h = estimate(&state->guide, next), f = g + h;
    if (f > state->limit) {
        state->next_limit = LESSER(state->next_limit, f);
        return at;
    }
    set_came_by(run, next, way);
    enter(run, state, next, at, g, h);
    return next;
}

/* SOLVE_UNREACHABLE here means only: not within this limit. */
static solve_status search_within_limit(search *run, deepening *state) {
    cell at = run->grid->start;
    enter(run, state, at, NO_CELL, 0, estimate(&state->guide, at));
    search_report(run, OP_BOUND, NO_CELL, NO_CELL, state->limit, NO_COST);
    while (!is_goal(run, at)) {
        if (search_over_budget(run)) return search_out_of_budget(run);
        if (state->untried[at]) {
            at = try_next_way(run, state, at);
            continue;
        }
        search_report(run, OP_FORGET, at, NO_CELL, NO_COST, NO_COST);
        if (--state->depth == 0) return SOLVE_UNREACHABLE;
        at = search_parent(run, at);
    }
    return search_found(run, at);
}

static solve_status solve(search *run) {
    deepening state = {.guide = estimator_for(run, TO_GOALS)};
    state.best_g = search_costs_at_infinity(run);
    state.round_of = search_table(run, sizeof *state.round_of);
    state.untried = search_table(run, 1);
    state.next_limit = estimate(&state.guide, run->grid->start);

    solve_status status = SOLVE_UNREACHABLE;
    for (; status == SOLVE_UNREACHABLE && state.next_limit != COST_INFINITE; state.round++) {
        state.limit = state.next_limit;
        state.next_limit = COST_INFINITE;
        status = search_within_limit(run, &state);
    }
    return status;
}

const solver ida_star_solver = {
    .name = "ida-star",
    .title = "IDA*",
    .summary = "Iterative deepening A*: a depth-first search that turns back wherever g + h passes "
               "a limit, and starts again with a higher limit until it finds the goal. It needs no "
               "queue and finds the best path, but repeats a great deal of work.",
    .pseudocode = "set the limit to the start's h @bound first\n"
                  "go depth first into each cell whose g + h is within the limit @expand\n"
                  "if it is a goal, the route so far is the path @path\n"
                  "where no neighbour is within the limit, back up @forget\n"
                  "raise the limit to the least g + h that passed it, and repeat @bound !first",
    .solve = solve,
    .takes = TAKES_HEURISTIC | TAKES_WEIGHT | TAKES_MOVES,
    .promise = PROMISES_LEAST_COST,
};
