#include "common/check/steps.h"

static const log_entry *entry_at(const retrace *retraced, uint32_t step) {
    return &retraced->given->log->entries[step];
}

/* The cell next to `at` in a direction if it has been expanded, wall or no wall; else NO_CELL. */
static cell expanded_beside(const retrace *retraced, spot at, direction way) {
    const maze *grid = retraced->given->grid;
    cell here = cell_at(retraced->given, at), found;
    if (maze_is_diagonal(grid, way)) {
        spot plain = spot_written(grid, OUR_CONVENTION, here);
        spot beside = {plain.x + direction_dx[way], plain.y + direction_dy[way]};
        found = cell_written(grid, OUR_CONVENTION, beside);
    } else {
        found = maze_inner_sides(grid, here) >> way & 1 ? maze_neighbour(grid, here, way) : NO_CELL;
    }
    return found != NO_CELL && retraced->nodes[found].expanded ? found : NO_CELL;
}

static bool can_move(const retrace *retraced, cell from, cell to) {
    int way = maze_direction_to(retraced->given->grid, from, to);
    return way >= 0 && retrace_exits(retraced, from) >> way & 1;
}

/* The g that a cell gets from an adjacent, expanded one. */
static double g_through(const retrace *retraced, cell from, cell to) {
    direction way = (direction)maze_direction_to(retraced->given->grid, from, to);
    double move = retraced->by->kind == SEARCH_BFS ? 1 : retrace_move_cost(retraced, to, way);
    return retraced->nodes[from].passed_g + move;
}

static finding illegal_move(const retrace *retraced, uint32_t step, cell from, const char *how) {
    const maze *grid = retraced->given->grid;
    spot at = entry_at(retraced, step)->at, source = spot_of(retraced->given, from);
    cell to = cell_at(retraced->given, at);
    mistake what = move_mistake(grid, from, to);
    if (what == MISTAKE_NOT_REACHED && retraced->nodes[to].reached) what = MISTAKE_WRONG_PARENT;
    if (what == MISTAKE_NONE) what = MISTAKE_NOT_REACHED; /* only under rules with fewer moves */
    finding found = finding_of(what, step, "expands (%d,%d)%s (%d,%d), but %s.", XY(at), how,
                               XY(source), move_mistake_reason(grid, from, to));
    return with_cell(with_cell(found, at), source);
}

/* The expanded cell that a program would have come from if it saw no walls, or NO_CELL. */
static cell likely_source(const retrace *retraced, spot at) {
    const maze *grid = retraced->given->grid;
    cell best = NO_CELL;
    double lowest = INFINITY;
    for (unsigned ways = maze_directions(grid, grid->moves); ways;) {
        cell from = expanded_beside(retraced, at, take_direction(&ways));
        if (from == NO_CELL) continue;
        double rank = retraced->by->kind == SEARCH_DFS
                          ? -(double)retraced->nodes[from].expanded_by
                          : g_through(retraced, from, cell_at(retraced->given, at));
        if (rank >= lowest) continue;
        lowest = rank;
        best = from;
    }
    return best;
}

finding not_reached(const retrace *retraced, uint32_t step) {
    const maze *grid = retraced->given->grid;
    const log_entry *entry = entry_at(retraced, step);
    spot at = entry->at, start = spot_of(retraced->given, grid->start);
    if (cell_at(retraced->given, at) == NO_CELL)
        return finding_of(MISTAKE_OUTSIDE_MAZE, step, "expands (%d,%d), outside the maze: %s.",
                          XY(at), bounds_in_words(retraced->given).text);
    if (!step) {
        finding found = finding_of(MISTAKE_NOT_REACHED, step,
                                   "expands (%d,%d), but a search begins with the start, (%d,%d). "
                                   "Log each cell as it is taken out, the start too.",
                                   XY(at), XY(start));
        return with_cell(with_cell(found, at), start);
    }
    cell parent = entry->has_parent ? cell_at(retraced->given, entry->parent) : NO_CELL;
    if (parent != NO_CELL && retraced->nodes[parent].expanded)
        return illegal_move(retraced, step, parent, " from");
    cell source = entry->has_parent ? NO_CELL : likely_source(retraced, at);
    if (source != NO_CELL)
        return illegal_move(retraced, step, source,
                            ", which no legal move has reached. It is next to");
    if (grid->terrain[cell_at(retraced->given, at)] == BLOCKED)
        return with_cell(
            finding_of(MISTAKE_THROUGH_WALL, step, "expands (%d,%d), a blocked cell.", XY(at)), at);
    return with_cell(finding_of(MISTAKE_NOT_REACHED, step,
                                "expands (%d,%d) before it was reached: no cell expanded so far "
                                "has a move to it.",
                                XY(at)),
                     at);
}

finding out_of_order(retrace *retraced, uint32_t step, cell at) {
    static const char *const rank_names[] = {[SEARCH_BFS] = "depth",
                                             [SEARCH_DIJKSTRA] = "g",
                                             [SEARCH_ASTAR] = "f",
                                             [SEARCH_GREEDY] = "h"};
    cell first = retrace_first(retraced);
    const retraced_cell *taken = &retraced->nodes[at], *passed = &retraced->nodes[first];
    spot place = spot_of(retraced->given, at), other = spot_of(retraced->given, first);
    const char *rank = rank_names[retraced->by->kind];
    finding found;
    if (rank)
        found =
            finding_of(MISTAKE_OUT_OF_ORDER, step,
                       "expands (%d,%d) with %s = %s, but (%d,%d) was waiting with %s = %s.",
                       XY(place), rank, SHOWN(taken->rank), XY(other), rank, SHOWN(passed->rank));
    else
        found = finding_of(MISTAKE_OUT_OF_ORDER, step,
                           "expands (%d,%d), waiting since step %s, but (%d,%d) was added later, "
                           "at step %s. A depth-first search takes the newest cell first.",
                           XY(place), SHOWN(-taken->rank), XY(other), SHOWN(-passed->rank));
    return with_cell(with_cell(found, place), other);
}

static bool promises_best_g(search_kind kind) {
    return kind == SEARCH_BFS || minimises_cost(kind);
}

bool has_wrong_parent(const retrace *retraced, uint32_t step, finding *found) {
    const log_entry *entry = entry_at(retraced, step);
    /* The start's parent is whatever stands for "none": itself, or (-1,-1). */
    if (!entry->has_parent || !step) return false;
    cell at = cell_at(retraced->given, entry->at), parent = cell_at(retraced->given, entry->parent);
    const retraced_cell *node = &retraced->nodes[at];
    spot better = spot_of(retraced->given, node->parent);
    if (parent == NO_CELL || !retraced->nodes[parent].expanded) {
        *found = finding_of(MISTAKE_WRONG_PARENT, step,
                            "gives (%d,%d) the parent (%d,%d), which has not been expanded. It was "
                            "reached from (%d,%d).",
                            XY(entry->at), XY(entry->parent), XY(better));
    } else if (!can_move(retraced, parent, at)) {
        *found = illegal_move(retraced, step, parent, " with the parent");
        return true;
    } else {
        double g = g_through(retraced, parent, at);
        if (!promises_best_g(retraced->by->kind) || g <= node->g + drift(g)) return false;
        *found = finding_of(MISTAKE_WRONG_PARENT, step,
                            "gives (%d,%d) the parent (%d,%d), which makes g = %s, but through "
                            "(%d,%d) it has g = %s. Change a cell's parent when, and only when, "
                            "you find a better way to it.",
                            XY(entry->at), XY(entry->parent), SHOWN(g), XY(better), SHOWN(node->g));
    }
    *found = with_cell(with_cell(*found, entry->at), entry->parent);
    return true;
}

static bool same_g(const retrace *retraced, double logged, double expected, unsigned roundings) {
    double rounding = printing_slack(retraced->given, retraced->by, retraced->given->g_rounding);
    return fabs(logged - expected) <= roundings * rounding + drift(expected);
}

/* The g that the log gave an expanded cell; NaN if none, or if it may have changed since. */
static double logged_g(const retrace *retraced, cell at) {
    const retraced_cell *node = &retraced->nodes[at];
    return node->repeated ? NAN : entry_at(retraced, node->expanded_by)->g / retraced->given->unit;
}

/* What a move between neighbours adds to the g that the program prints. */
static double logged_move(const retrace *retraced, cell from, cell to) {
    direction way = (direction)maze_direction_to(retraced->given->grid, from, to);
    return retraced->by->counts_moves ? 1 : retrace_move_cost(retraced, to, way);
}

/* Whether there is one right g: the quantity that the algorithm minimises. */
static bool g_is_best(const rules *by) {
    return minimises_cost(by->kind) || (by->kind == SEARCH_BFS && by->counts_moves);
}

/* Otherwise g need only be a possible parent's plus the move. */
static bool adds_up(const retrace *retraced, const log_entry *entry, double g) {
    cell at = cell_at(retraced->given, entry->at);
    for (unsigned ways = retrace_exits(retraced, at); ways;) {
        cell from = expanded_beside(retraced, entry->at, take_direction(&ways));
        if (from == NO_CELL) continue;
        if (entry->has_parent && from != cell_at(retraced->given, entry->parent)) continue;
        double before = logged_g(retraced, from);
        if (isnan(before) || same_g(retraced, g, before + logged_move(retraced, from, at), 2))
            return true;
    }
    return false;
}

/* An expanded cell behind a wall that would give this g, or NO_CELL. */
static cell shortcut_for(const retrace *retraced, const log_entry *entry, double g) {
    const maze *grid = retraced->given->grid;
    cell at = cell_at(retraced->given, entry->at);
    for (unsigned ways = maze_directions(grid, grid->moves) & ~retrace_exits(retraced, at); ways;) {
        cell from = expanded_beside(retraced, entry->at, take_direction(&ways));
        if (from != NO_CELL && same_g(retraced, g, g_through(retraced, from, at), 1)) return from;
    }
    return NO_CELL;
}

/* Whether g is too large by the h that a step printed, or else by that of the formula. */
static bool holds_h(const retrace *retraced, uint32_t step, double excess) {
    const log_entry *entry = entry_at(retraced, step);
    const trial *given = retraced->given;
    double h = isnan(entry->h) ? formula_h(given, retraced->by, cell_at(given, entry->at))
                               : logged_h(given, retraced->by, entry);
    if (!step && h == 0) h = formula_h(given, retraced->by, given->grid->start);
    return uses_heuristic(retraced->by->kind) &&
           same_g(retraced, excess, h * given->log->weight, 3);
}

#define H_IN_G " It looks as if h was added into g: keep g, the cost so far, apart from f = g + h."

static finding wrong_g(const retrace *retraced, uint32_t step, double g) {
    const log_entry *entry = entry_at(retraced, step);
    cell at = cell_at(retraced->given, entry->at), parent = retraced->nodes[at].parent;
    bool best = g_is_best(retraced->by);
    if (best && !entry->has_parent && g < retraced->nodes[at].g) {
        cell shortcut = shortcut_for(retraced, entry, g);
        if (shortcut != NO_CELL)
            return illegal_move(retraced, step, shortcut, " with a g that can only come from");
    }
    if (entry->has_parent) parent = cell_at(retraced->given, entry->parent);
    double before = best ? retraced->nodes[parent].passed_g : logged_g(retraced, parent);
    double move = logged_move(retraced, parent, at);
    spot source = spot_of(retraced->given, parent);
    double excess = g - before - move;
    bool has_h = holds_h(retraced, step, excess) ||
                 holds_h(retraced, retraced->nodes[parent].expanded_by, excess);
    finding found = finding_of(MISTAKE_WRONG_G, step,
                               "gives (%d,%d) g = %s, but it should be %s: (%d,%d) has g = %s, and "
                               "the move from there costs %s.%s",
                               XY(entry->at), SHOWN(g), SHOWN(before + move), XY(source),
                               SHOWN(before), SHOWN(move), has_h ? H_IN_G : "");
    return with_cell(with_cell(found, entry->at), source);
}

bool has_wrong_g(const retrace *retraced, uint32_t step, finding *found) {
    const log_entry *entry = entry_at(retraced, step);
    if (isnan(entry->g)) return false;
    double g = entry->g / retraced->given->unit;
    bool exact = !step || g_is_best(retraced->by);
    const retraced_cell *node = &retraced->nodes[cell_at(retraced->given, entry->at)];
    if (exact ? same_g(retraced, g, node->g, 1) : adds_up(retraced, entry, g)) return false;
    if (step)
        *found = wrong_g(retraced, step, g);
    else
        *found = with_cell(finding_of(MISTAKE_WRONG_G, step,
                                      "gives the start g = %s, but it should be 0: nothing has "
                                      "been paid yet.%s",
                                      SHOWN(g), holds_h(retraced, step, g) ? H_IN_G : ""),
                           entry->at);
    return true;
}
