#include "common/check/retrace.h"

#include "common/base/memory.h"

#include <stdlib.h>

typedef struct waiting_cell {
    double rank;
    cell at;
} waiting_cell;

static void push(retrace *retraced, waiting_cell added) {
    GROW(retraced->heap, retraced->heap_capacity, retraced->heap_size + 1);
    size_t i = retraced->heap_size++;
    for (; i && added.rank < retraced->heap[(i - 1) / 2].rank; i = (i - 1) / 2)
        retraced->heap[i] = retraced->heap[(i - 1) / 2];
    retraced->heap[i] = added;
}

static void pop(retrace *retraced) {
    waiting_cell *heap = retraced->heap, moved = heap[--retraced->heap_size];
    size_t i = 0;
    for (size_t child = 1; child < retraced->heap_size; i = child, child = 2 * i + 1) {
        child += child + 1 < retraced->heap_size && heap[child + 1].rank < heap[child].rank;
        if (moved.rank <= heap[child].rank) break;
        heap[i] = heap[child];
    }
    heap[i] = moved;
}

static double estimate(const retrace *retraced, cell at) {
    const trial *given = retraced->given;
    const rules *by = retraced->by;
    if (!retraced->h_steps)
        return given->log->weight *
               goal_estimate(&given->goals, spot_of(given->grid, at), by->heuristic, by->diagonal);
    if (!retraced->h_steps[at]) return INFINITY;
    return given->log->weight *
           logged_h(given, by, &given->log->entries[retraced->h_steps[at] - 1]);
}

static double rank_of(const retrace *retraced, cell at, uint32_t step) {
    switch (retraced->by->kind) {
    case SEARCH_DFS:
        return -(double)step;
    case SEARCH_GREEDY:
        return estimate(retraced, at);
    case SEARCH_ASTAR:
        return retraced->nodes[at].g + estimate(retraced, at);
    default:
        return retraced->nodes[at].g;
    }
}

static void reach(retrace *retraced, cell at, cell parent, double g, uint32_t step) {
    search_node *node = &retraced->nodes[at];
    const rules *by = retraced->by;
    if (node->reached) {
        bool pushed_again = by->kind == SEARCH_DFS && !by->marks_on_push && !node->expanded;
        bool improves = minimises_cost(by->kind) && g < node->g - 1e-7;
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
    push(retraced, (waiting_cell){node->rank, at});
}

retrace retrace_new(const trial *given, const rules *by, uint32_t own_h_before) {
    const maze *grid = given->grid;
    retrace retraced = {given, by, .nodes = xcalloc(grid->cell_count, sizeof(search_node))};
    if (own_h_before) retraced.h_steps = xcalloc(grid->cell_count, sizeof *retraced.h_steps);
    for (uint32_t step = own_h_before; step--;) {
        const log_entry *entry = &given->log->entries[step];
        cell at = cell_at(grid, entry->at);
        if (at != NO_CELL && !isnan(entry->h)) retraced.h_steps[at] = step + 1;
    }
    reach(&retraced, grid->start, NO_CELL, 0, 0);
    return retraced;
}

void retrace_free(retrace *retraced) {
    free(retraced->nodes);
    free(retraced->h_steps);
    free(retraced->heap);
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
    return ways & directions_for(retraced->by->moves ? retraced->by->moves : grid->moves);
}

double retrace_move_cost(const retrace *retraced, cell entered, direction way) {
    double ground = retraced->by->ignores_terrain ? 1 : retraced->given->grid->terrain[entered];
    return way < NORTH_EAST ? ground : ground * retraced->by->diagonal;
}

void retrace_expand(retrace *retraced, cell at, uint32_t step) {
    search_node *node = &retraced->nodes[at];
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
        reach(retraced, next, at, node->g + move, step);
    }
}

cell retrace_first(retrace *retraced) {
    /* A rank only ever falls, so a cell's older places in the heap lie behind its newest. */
    while (retraced->heap_size && retraced->nodes[retraced->heap[0].at].expanded)
        pop(retraced);
    return retraced->heap_size ? retraced->heap[0].at : NO_CELL;
}

bool retrace_may_take(retrace *retraced, cell at) {
    cell first = retrace_first(retraced);
    if (first == NO_CELL) return true;
    double rank = retraced->nodes[at].rank, lowest = retraced->nodes[first].rank;
    if (!retraced->h_steps) return rank <= lowest + drift(lowest);
    double rounding = retraced->by->prints_whole ? 0.5 : retraced->given->h_rounding;
    double slack = 2 * rounding * GREATER(1, retraced->given->log->weight);
    return isinf(rank) || rank <= lowest + drift(lowest) + slack;
}
