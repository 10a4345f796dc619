#include "common/check/variants.h"

#include "common/base/memory.h"

#include <stddef.h>
#include <stdlib.h>

/* Games often keep to integers, with 10 for a straight move and 14 for a diagonal. */
static double unit_of(const maze *grid, const search_log *log) {
    if (log->count < 2) return 1;
    const log_entry *second = &log->entries[1];
    cell at = cell_at(grid, second->at);
    if (at == NO_CELL || move_mistake(grid, grid->start, at)) return 1;
    direction way = (direction)maze_direction_to(grid, grid->start, at);
    double ratio = second->g / cost_to_double(maze_entry_cost(grid, at, way));
    static const double units[] = {10, 100, 1000};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (fabs(ratio / units[i] - 1) < 0.011) return units[i];
    return 1;
}

/* Makes `rounding` fine enough to print this amount: 0.05 for one decimal, 0.005 for two. */
static void refine(double *rounding, double amount) {
    while (*rounding > 1e-7) {
        double digits = amount / (2 * *rounding);
        if (!(fabs(digits - round(digits)) > 1e-4)) return;
        *rounding /= 10;
    }
}

trial trial_of(const maze *grid, const search_log *log) {
    trial given = {grid, log, goal_tree_of(grid), NULL, unit_of(grid, log), 0.05, 0.05};
    for (uint32_t i = 0; i < log->count; i++) {
        refine(&given.g_rounding, log->entries[i].g / given.unit);
        refine(&given.h_rounding, log->entries[i].h / given.unit);
    }
    given.h_rounding *= 2; /* it may be f - g, both rounded */
    return given;
}

void trial_free(trial *given) {
    goal_tree_free(&given->goals);
    free(given->to_goal);
}

static bool fits(const judgement *best) {
    return !best->retraced.found.mistake;
}

/* Keeps the rules if the log is right under them, or, with `partly`, right for longer. */
static outcome consider(trial *given, judgement *best, rules by, bool partly) {
    outcome tried = follow_log(given, &by);
    if (!tried.found.mistake || (partly && tried.found.progress > best->retraced.found.progress)) {
        best->by = by;
        best->retraced = tried;
    }
    return tried;
}

/* `tried` is what these rules gave as they stand. */
static void consider_other_queue(trial *given, judgement *best, rules by, const outcome *tried,
                                 bool partly) {
    if (!fits(best) && by.kind == SEARCH_GREEDY) {
        by.skips_stale = true;
        outcome lenient = follow_log(given, &by);
        if (!lenient.found.mistake && lenient.repeats) consider(given, best, by, false);
    }
    if (fits(best) || (by.kind != SEARCH_DFS && !(tried->could_reopen && tried->repeats))) return;
    by.marks_on_push = true;
    by.reopens = false;
    consider(given, best, by, partly);
}

static void consider_queues(trial *given, judgement *best, rules by, bool partly) {
    if (fits(best)) return;
    outcome tried = consider(given, best, by, partly);
    consider_other_queue(given, best, by, &tried, partly);
}

static bool has_fractions(const trial *given, const rules *by) {
    bool in_h = by->heuristic == HEURISTIC_EUCLIDEAN || by->heuristic == HEURISTIC_OCTILE;
    return given->grid->moves == 8 || (uses_heuristic(by->kind) && in_h);
}

static bool only_whole_amounts(const search_log *log) {
    bool any = false;
    for (uint32_t i = 0; i < log->count; i++) {
        double g = log->entries[i].g, h = log->entries[i].h;
        if (g > floor(g) || h > floor(h)) return false;
        any = any || !isnan(g) || !isnan(h);
    }
    return any;
}

static void consider_arithmetic(trial *given, judgement *best, rules by, bool partly) {
    static const double short_roots[] = {1.414, 1.41, 1.4};
    if (fits(best) || !has_fractions(given, &by)) return;
    rules whole = by;
    whole.prints_whole = true;
    if (only_whole_amounts(given->log)) consider_queues(given, best, whole, false);
    for (size_t i = 0; i < COUNT_OF(short_roots); i++) {
        by.diagonal = short_roots[i];
        consider_queues(given, best, by, partly);
    }
}

/* With a weight, a program may print h before or after applying it. */
static bool adopt_formula(const trial *given, rules *by, heuristic formula) {
    rules other = *by;
    other.heuristic = formula;
    other.logs_raw_h = given->log->weight != 1 && !h_follows_formula(given, &other);
    if (!h_follows_formula(given, &other)) return false;
    *by = other;
    return true;
}

/* A formula also gives the h of cells that were never expanded, so one that fits is preferred. */
static void settle_heuristic(const trial *given, rules *by) {
    if (!uses_heuristic(by->kind) || adopt_formula(given, by, by->heuristic)) return;
    bool fits_by_chance = given->log->count < 8;
    for (heuristic formula = 0; formula <= HEURISTIC_ZERO && !fits_by_chance; formula++)
        if (adopt_formula(given, by, formula)) return;
    by->own_heuristic = true;
}

static void consider_printing(trial *given, judgement *best) {
    rules other = best->by;
    if (best->retraced.found.mistake == MISTAKE_WRONG_G && !minimises_cost(other.kind))
        other.counts_moves = !other.counts_moves;
    else if (other.own_heuristic && given->log->weight != 1)
        other.logs_raw_h = true;
    else
        return;
    other.marks_on_push = false;
    consider_queues(given, best, other, true);
}

static void judge_search(trial *given, judgement *best) {
    settle_heuristic(given, &best->by);
    rules by = best->by;
    outcome plain = best->retraced = follow_log(given, &by);
    consider_other_queue(given, best, by, &plain, true);
    consider_printing(given, best);
    by.counts_moves = best->by.counts_moves;
    consider_arithmetic(given, best, by, true);
    bool was_named = given->log->heuristic != HEURISTIC_FOR_MOVES;
    if (!uses_heuristic(by.kind) || was_named || by.own_heuristic) return;
    by.logs_raw_h = false;
    for (heuristic formula = 0; formula < HEURISTIC_ZERO && !fits(best); formula++) {
        rules other = by;
        if (formula == by.heuristic || !adopt_formula(given, &other, formula)) continue;
        consider_queues(given, best, other, false);
        consider_arithmetic(given, best, other, false);
    }
}

static finding judge_empty_path(trial *given) {
    const maze *grid = given->grid;
    cost best = true_distance(given, grid->start);
    if (best == COST_INFINITE || best == 0) return (finding){0};
    return finding_of(given->log->count ? MISTAKE_BROKEN_PATH : MISTAKE_GAVE_UP, NO_STEP,
                      "The program reports no path, but there is one that costs %s.",
                      SHOWN(cost_to_double(best)));
}

judgement judge(trial *given) {
    const search_log *log = given->log;
    judgement verdict = {.by = {.kind = log->kind,
                                .heuristic = settled_heuristic(log->heuristic, given->grid),
                                .diagonal = M_SQRT2,
                                .counts_moves = log->kind == SEARCH_BFS,
                                .reopens = true}};
    if (log->has_entries) judge_search(given, &verdict);
    if (log->path_length) verdict.path = walk_path(given->grid, &given->goals, log);
    verdict.found = verdict.retraced.found;
    if (verdict.found.mistake || !log->has_path) return verdict;
    verdict.found = log->path_length ? verdict.path.found : judge_empty_path(given);
    if (verdict.path.cells) {
        verdict.found = judge_length(given, &verdict.path);
        verdict.found.progress = log->path_length;
    }
    verdict.found.progress += (uint64_t)log->count + 1;
    return verdict;
}
