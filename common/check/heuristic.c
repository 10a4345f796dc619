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
    return (by->prints_whole ? 0.5 : given->h_rounding) / weight + drift(h);
}

bool h_follows_formula(const trial *given, const rules *by) {
    for (uint32_t i = 0; i < given->log->count; i++) {
        const log_entry *entry = &given->log->entries[i];
        if (isnan(entry->h) || cell_at(given->grid, entry->at) == NO_CELL) continue;
        double h = goal_estimate(&given->goals, entry->at, by->heuristic, by->diagonal);
        if (fabs(logged_h(given, by, entry) - h) > h_slack(given, by, h)) return false;
    }
    return true;
}

static finding judge_estimate(trial *given, const rules *by, uint32_t step, cell at, double h) {
    cost distance = true_distance(given, at);
    double truth = cost_to_double(distance);
    if (distance == COST_INFINITE || h <= truth + h_slack(given, by, truth)) return (finding){0};
    spot place = spot_of(given->grid, at);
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
        spot place = spot_of(grid, at);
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
        cell at = cell_at(given->grid, entry->at);
        if (at == NO_CELL || isnan(entry->h)) continue;
        double h = logged_h(given, by, entry);
        found = judge_estimate(given, by, step, at, h);
        if (!found.mistake) found = judge_consistency(given, by, known, step, at, h);
        known[at] = step + 1;
    }
    free(known);
    return found;
}
