/* Judges the h values in a log against the maze's true distances. */
#include "common/check/judge.h"

#include "common/base/memory.h"

#include <stdlib.h>

double logged_h(const trial *given, const rules *by, const log_entry *entry) {
    double weight = by->logs_raw_h || given->log->weight == 0 ? 1 : given->log->weight;
    return entry->h / given->unit / weight;
}

static double h_slack(const trial *given, const rules *by, double h) {
    double weight = by->logs_raw_h || given->log->weight == 0 ? 1 : given->log->weight;
    return printing_slack(given, by, given->h_rounding) / weight + drift(h);
}

/* The start is alone in the queue, so its h cannot matter, and programs often leave it at 0. */
static bool has_telling_h(const trial *given, const log_entry *entry) {
    if (isnan(entry->h)) return false;
    cell at = cell_at(given, entry->at);
    return at != NO_CELL && at != given->grid->start;
}

double formula_h(const trial *given, const rules *by, cell at) {
    double h = goal_estimate(&given->goals, at, by->heuristic, by->diagonal);
    if (!by->cuts_h) return h;
    return floor(h * given->unit + (by->cuts_h == H_ROUNDED ? 0.5 : 1e-9)) / given->unit;
}

uint32_t first_h_off_formula(const trial *given, const rules *by, bool exactly) {
    for (uint32_t step = 0; step < given->log->count; step++) {
        const log_entry *entry = &given->log->entries[step];
        if (!has_telling_h(given, entry)) continue;
        double h = formula_h(given, by, cell_at(given, entry->at));
        double slack = exactly || by->cuts_h ? drift(h) : h_slack(given, by, h);
        if (fabs(logged_h(given, by, entry) - h) > slack) return step;
    }
    return NO_STEP;
}

static finding judge_estimate(trial *given, const rules *by, uint32_t step, cell at, double h) {
    cost distance = true_distance(given, at);
    double truth = cost_to_double(distance);
    if (distance == COST_INFINITE || h <= truth + h_slack(given, by, truth)) return (finding){0};
    spot place = spot_of(given, at);
    return with_cell(finding_of(MISTAKE_OVERESTIMATES, step,
                                "gives (%d,%d) h = %s, but the goal can be reached from there for "
                                "%s. A* finds the best path only if h never overestimates.",
                                XY(place), SHOWN(h), SHOWN(truth)),
                     place);
}

/* `known` holds, for each cell, one more than the last step that gave its h. */
static finding judge_consistency(const trial *given, const rules *by, const uint32_t *known,
                                 uint32_t step, cell at, double h) {
    const maze *grid = given->grid;
    for (unsigned ways = maze_exits(grid, at); ways;) {
        direction way = take_direction(&ways);
        cell next = maze_neighbour(grid, at, way);
        if (!known[next]) continue;
        const log_entry *other = &given->log->entries[known[next] - 1];
        double other_h = logged_h(given, by, other), fall = fabs(h - other_h);
        double move = cost_to_double(maze_entry_cost(grid, h > other_h ? next : at, way));
        if (fall <= move + 2 * h_slack(given, by, h)) continue;
        spot place = spot_of(given, at);
        finding found = finding_of(MISTAKE_INCONSISTENT, step,
                                   "gives (%d,%d) h = %s, but its neighbour (%d,%d) has h = %s. "
                                   "The heuristic is inconsistent: it falls by %s over a move that "
                                   "costs %s, so A* may close a cell before finding the best way "
                                   "to it.",
                                   XY(place), SHOWN(h), XY(other->at), SHOWN(other_h), SHOWN(fall),
                                   SHOWN(move));
        return with_cell(with_cell(found, place), other->at);
    }
    return (finding){0};
}

finding judge_heuristic(trial *given, const rules *by) {
    finding found = {0};
    uint32_t *known = xcalloc(given->grid->cell_count, sizeof *known);
    for (uint32_t step = 0; step < given->log->count && !found.mistake; step++) {
        const log_entry *entry = &given->log->entries[step];
        cell at = cell_at(given, entry->at);
        if (!has_telling_h(given, entry)) continue;
        double h = logged_h(given, by, entry);
        found = judge_estimate(given, by, step, at, h);
        if (!found.mistake && !by->allows_inconsistency)
            found = judge_consistency(given, by, known, step, at, h);
        known[at] = step + 1;
    }
    free(known);
    return found;
}
