#include "common/check/retrace.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* A key for the heap that sorts as the rank does, also where that is negative or infinite. */
static uint64_t key_of_rank(double rank) {
    uint64_t bits;
    memcpy(&bits, &rank, sizeof bits);
    return signbit(rank) ? ~bits : bits | UINT64_C(1) << 63;
}

static double weighted_h(const retrace *retraced, cell at) {
    const trial *given = retraced->given;
    const rules *by = retraced->by;
    if (!retraced->h_steps) return given->log->weight * formula_h(given, by, at);
    if (!retraced->h_steps[at]) return INFINITY;
    return given->log->weight *
           logged_h(given, by, &given->log->entries[retraced->h_steps[at] - 1]);
}

static double rank_of(const retrace *retraced, cell at, uint32_t step) {
    switch (retraced->by->kind) {
    case SEARCH_DFS:
        return -(double)step;
    case SEARCH_GREEDY:
        return weighted_h(retraced, at);
    case SEARCH_ASTAR:
        return retraced->nodes[at].g + weighted_h(retraced, at);
    default:
        return retraced->nodes[at].g;
    }
}

static void reach(retrace *retraced, cell at, cell parent, double g, uint32_t step) {
    retraced_cell *node = &retraced->nodes[at];
    const rules *by = retraced->by;
    if (node->reached) {
        bool pushed_again = by->kind == SEARCH_DFS && !by->marks_on_push && !node->expanded;
        bool improves = minimises_cost(by->kind) && !by->keeps_first_way && g < node->g - 1e-7;
        node->reached_twice |= !node->expanded;
        if (!pushed_again && !improves && (node->queued || node->expanded)) return;
    } else {
        node->reached = true;
        node->reached_by = step;
    }
    node->g = g;
    node->parent = parent;
    /* Opening a closed cell again is allowed but never required, so it does not wait. */
    retraced->could_reopen |= node->expanded;
    if (node->expanded) return;
    node->rank = rank_of(retraced, at, step);
    /* If its parent was only a stale copy, the program never saw this cell: it may wait or not. */
    if (by->skips_stale && parent != NO_CELL && retraced->nodes[parent].reached_twice) return;
    node->queued = true;
    heap_push(&retraced->waiting, rank_cell(key_of_rank(node->rank), step, at));
}

retrace retrace_new(const trial *given, const rules *by, uint32_t own_h_before) {
    const maze *grid = given->grid;
    retrace retraced = {given, by, .nodes = xcalloc(grid->cell_count, sizeof(retraced_cell))};
    if (own_h_before) retraced.h_steps = xcalloc(grid->cell_count, sizeof *retraced.h_steps);
    for (uint32_t step = own_h_before; step--;) {
        const log_entry *entry = &given->log->entries[step];
        cell at = cell_at(given, entry->at);
        if (at != NO_CELL && !isnan(entry->h)) retraced.h_steps[at] = step + 1;
    }
    reach(&retraced, grid->start, NO_CELL, 0, 0);
    return retraced;
}

void retrace_free(retrace *retraced) {
    free(retraced->nodes);
    free(retraced->h_steps);
    heap_free(&retraced->waiting);
}

static unsigned diagonals_past_corners(const maze *grid, cell at, corner_rule corners) {
    unsigned ways = 0, inner = maze_inner_sides(grid, at);
    for (direction way = NORTH_EAST; way <= NORTH_WEST; way++) {
        direction across = direction_dx[way] > 0 ? EAST : WEST;
        direction along = direction_dy[way] > 0 ? SOUTH : NORTH;
        if (!(inner >> across & inner >> along & 1)) continue;
        cell to = maze_neighbour(grid, at, way);
        bool one_way_round = (grid->exits[at] >> across & grid->exits[to] >> opposite(along) & 1) ||
                             (grid->exits[at] >> along & grid->exits[to] >> opposite(across) & 1);
        if (grid->terrain[to] != BLOCKED && (one_way_round || corners == CORNERS_IGNORED))
            ways |= 1U << way;
    }
    return ways;
}

unsigned retrace_exits(const retrace *retraced, cell at) {
    const maze *grid = retraced->given->grid;
    unsigned ways = grid->exits[at];
    if (retraced->by->corners) ways |= diagonals_past_corners(grid, at, retraced->by->corners);
    return ways & maze_directions(grid, retraced->by->moves ? retraced->by->moves : grid->moves);
}

double retrace_move_cost(const retrace *retraced, cell entered, direction way) {
    double ground = retraced->by->ignores_terrain ? 1 : retraced->given->grid->terrain[entered];
    return maze_is_diagonal(retraced->given->grid, way) ? ground * retraced->by->diagonal : ground;
}

void retrace_expand(retrace *retraced, cell at, uint32_t step) {
    retraced_cell *node = &retraced->nodes[at];
    if (node->expanded) {
        node->repeated = true;
        if (!retraced->by->reopens || node->g == node->passed_g) return;
    } else {
        node->expanded = true;
        node->expanded_by = step;
    }
    node->passed_g = node->g;
    for (unsigned ways = retrace_exits(retraced, at); ways;) {
        direction way = take_direction(&ways);
        cell next = maze_neighbour(retraced->given->grid, at, way);
        double move = retraced->by->kind == SEARCH_BFS ? 1 : retrace_move_cost(retraced, next, way);
        if (retraced->by->sums_h) move += weighted_h(retraced, at);
        reach(retraced, next, at, node->g + move, step);
    }
}

cell retrace_first(retrace *retraced) {
    /* A rank only ever falls, so a cell's older places in the heap lie behind its newest. */
    for (heap *waiting = &retraced->waiting; waiting->count; heap_pop(waiting)) {
        cell first = ranked_cell(waiting->items[0]);
        if (!retraced->nodes[first].expanded) return first;
    }
    return NO_CELL;
}

bool retrace_may_take(retrace *retraced, cell at) {
    cell first = retrace_first(retraced);
    if (first == NO_CELL) return true;
    double rank = retraced->nodes[at].rank, lowest = retraced->nodes[first].rank;
    if (!retraced->h_steps) return rank <= lowest + drift(lowest);
    double rounding = printing_slack(retraced->given, retraced->by, retraced->given->h_rounding);
    double slack = 2 * rounding * GREATER(1, retraced->given->log->weight);
    return isinf(rank) || rank <= lowest + drift(lowest) + slack;
}
