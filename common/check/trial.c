/* What a log leaves unsaid about its maze and its amounts. */
#include "common/check/judge.h"

#include "common/base/memory.h"

#include <stdio.h>
#include <stdlib.h>

/* A map such as Moving AI's has no ends, so those that a Posthoc trace names stand. NULL if the
 * maze stays as it is. */
static maze *with_ends_of(const maze *grid, const search_log *log) {
    bool takes_start = grid->start_assumed && log->has_source;
    uint32_t count = grid->goals_assumed ? log->destination_count : 0;
    if (!takes_start && !count) return NULL;
    cell start = takes_start ? cell_written(grid, OUR_CONVENTION, log->source) : NO_CELL;
    cell *goals = xmalloc(count, sizeof *goals);
    bool are_inside = !takes_start || start != NO_CELL;
    for (uint32_t i = 0; i < count; i++) {
        goals[i] = cell_written(grid, OUR_CONVENTION, log->destinations[i]);
        are_inside = are_inside && goals[i] != NO_CELL;
    }
    problem blocked;
    /* The cast is for the count of references alone. */
    maze *moved =
        are_inside ? maze_with_ends((maze *)grid, start, goals, count, 0, &blocked) : NULL;
    free(goals);
    return moved;
}

trial trial_of(const maze *grid, const search_log *log) {
    maze *moved = with_ends_of(grid, log);
    trial given = {
        .grid = moved ? moved : grid, .log = log, .habit = OUR_CONVENTION, .with_log_ends = moved};
    given.goals = goal_tree_of(given.grid);
    trial_set_unit(&given, 1);
    return given;
}

void trial_free(trial *given) {
    goal_tree_free(&given->goals);
    free(given->to_goal);
    maze_release(given->with_log_ends);
}

/* Makes `rounding` fine enough to print this amount: 0.05 for one decimal, 0.005 for two. */
static void refine(double *rounding, double amount, double unit) {
    while (*rounding > 1e-7 * unit) {
        double digits = amount / (2 * *rounding);
        if (!(fabs(digits - round(digits)) > 1e-4)) return;
        *rounding /= 10;
    }
}

void trial_set_unit(trial *given, double unit) {
    double g = 0.05 * pow(10, ceil(log10(unit) - 1e-9)), h = g, largest = 0;
    for (uint32_t i = 0; i < given->log->count; i++) {
        refine(&g, given->log->entries[i].g, unit);
        refine(&h, given->log->entries[i].h, unit);
        largest = fmax(largest, given->log->entries[i].g);
    }
    given->unit = unit;
    given->g_rounding = g / unit;
    /* It may be f - g, both rounded to some decimals or to six digits. */
    given->h_rounding = fmax(2 * h / unit, fmin(1e-5 * largest / unit, 0.05));
}

static double nearest_power_of_ten(double amount) {
    return pow(10, round(log10(amount)));
}

/* What the log paid for a move out of the start, over its cost; NaN if it does not tell. A diagonal
 * tells less than a straight move, since the root may be cut short. */
static double first_move_ratio(const trial *given) {
    const maze *grid = given->grid;
    double ratio = NAN;
    uint32_t last = minimises_cost(given->log->kind) ? 8 : 1;
    for (uint32_t step = 1; step <= last && step < given->log->count; step++) {
        const log_entry *entry = &given->log->entries[step];
        cell at = cell_at(given, entry->at);
        if (at == NO_CELL || move_mistake(grid, grid->start, at)) continue;
        direction way = (direction)maze_direction_to(grid, grid->start, at);
        double paid = entry->g / cost_to_double(maze_entry_cost(grid, at, way));
        if (!maze_is_diagonal(grid, way)) return paid;
        if (isnan(ratio)) ratio = paid;
    }
    return ratio;
}

double likely_unit(const trial *given) {
    const search_log *log = given->log;
    double ratio = first_move_ratio(given);
    if (isnan(ratio) && log->count && log->kind == SEARCH_ASTAR) {
        /* With no g to go by, h tells only the order of magnitude. */
        const log_entry *entry = &log->entries[log->count > 1];
        cell at = cell_at(given, entry->at);
        rules plain = {.heuristic = settled_heuristic(log->heuristic, given->grid),
                       .diagonal = M_SQRT2};
        if (at != NO_CELL)
            ratio = nearest_power_of_ten(entry->h / formula_h(given, &plain, at) /
                                         GREATER(log->weight, 1));
    }
    if (!(ratio > 1e-12 && ratio < 1e12)) return 1;
    double round_unit = nearest_power_of_ten(ratio);
    return fabs(ratio / round_unit - 1) < 0.011 ? round_unit : ratio;
}

bounds_text bounds_in_words(const trial *given) {
    bounds_text words;
    uint32_t first = (uint32_t)given->habit.origin;
    uint32_t last_x = given->grid->width - 1 + first, last_y = given->grid->height - 1 + first;
    if (given->habit.axes == AXES_ROW_COL)
        snprintf(words.text, sizeof words.text, "rows run from %u to %u and columns from %u to %u",
                 first, last_y, first, last_x);
    else
        snprintf(words.text, sizeof words.text, "x runs from %u to %u and y from %u to %u", first,
                 last_x, first, last_y);
    return words;
}
