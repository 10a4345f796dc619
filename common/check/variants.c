#include "common/check/variants.h"

#include "common/base/memory.h"

#include <stddef.h>
#include <stdlib.h>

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
    if (given->unit >= 1 && only_whole_amounts(given->log))
        consider_queues(given, best, whole, false);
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

static bool holds_to_named(const search_log *log) {
    return log->strict && log->heuristic != HEURISTIC_FOR_MOVES;
}

/* A formula also gives the h of cells that were never expanded, so one that fits is preferred. */
static void settle_heuristic(const trial *given, rules *by) {
    if (!uses_heuristic(by->kind) || adopt_formula(given, by, by->heuristic) ||
        holds_to_named(given->log))
        return;
    bool fits_by_chance = given->log->count < 8;
    for (heuristic formula = 0; formula < HEURISTIC_FOR_MOVES && !fits_by_chance; formula++)
        if (is_formula(given->grid, formula) && adopt_formula(given, by, formula)) return;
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

/* Programs that keep to whole numbers cut a fractional h, as in int(10 * distance). */
static void consider_cut_h(trial *given, judgement *best, rules by, bool partly) {
    static const double roots[] = {M_SQRT2, 1.4};
    if (by.heuristic != HEURISTIC_EUCLIDEAN && by.heuristic != HEURISTIC_OCTILE) return;
    for (by.cuts_h = H_TRUNCATED; by.cuts_h <= H_ROUNDED; by.cuts_h++)
        for (size_t i = 0; i < COUNT_OF(roots); i++) {
            by.diagonal = roots[i];
            if (!i || given->grid->moves == 8) consider_queues(given, best, by, partly);
        }
}

static bool logs_h(const search_log *log) {
    return log->count > 1 && !isnan(log->entries[1].h);
}

static void consider_other_formulas(trial *given, judgement *best, rules by) {
    bool was_named = given->log->heuristic != HEURISTIC_FOR_MOVES;
    if (by.own_heuristic) by.heuristic = settled_heuristic(given->log->heuristic, given->grid);
    by.own_heuristic = by.logs_raw_h = false;
    for (heuristic formula = 0; formula < HEURISTIC_FOR_MOVES && !fits(best); formula++) {
        rules other = by;
        other.heuristic = formula;
        if (formula != by.heuristic &&
            (was_named || formula == HEURISTIC_ZERO || !is_formula(given->grid, formula)))
            continue;
        if (formula != by.heuristic && adopt_formula(given, &other, formula))
            consider_queues(given, best, other, false);
        consider_arithmetic(given, best, other, false);
        consider_cut_h(given, best, other, logs_h(given->log));
    }
}

/* An h that is only near a formula is believed as it is printed. */
static void consider_printed_h(trial *given, judgement *best, rules by) {
    if (by.own_heuristic || holds_to_named(given->log) ||
        first_h_off_formula(given, &by, true) == NO_STEP)
        return;
    by.own_heuristic = true;
    consider_queues(given, best, by, false);
}

static bool has_negative_h(const search_log *log) {
    for (uint32_t i = 0; i < log->count; i++)
        if (log->entries[i].h < 0) return true;
    return false;
}

/* An inconsistent h is no mistake if the search makes up for it, by opening cells again. */
static void consider_inconsistency(trial *given, judgement *best) {
    if (best->retraced.found.mistake != MISTAKE_INCONSISTENT || has_negative_h(given->log)) return;
    judgement lenient = *best;
    lenient.by.allows_inconsistency = lenient.by.reopens = true;
    lenient.retraced.found.progress = 0;
    consider_queues(given, &lenient, lenient.by, true);
    cost least = true_distance(given, given->grid->start);
    double allowed = cost_to_double(least) * GREATER(1, given->log->weight);
    bool lost_best = least != COST_INFINITE && lenient.retraced.goal_g > allowed + drift(allowed);
    if (fits(&lenient) ? !lost_best : lenient.retraced.found.mistake != MISTAKE_OUT_OF_ORDER)
        *best = lenient;
}

/* The logged h is not that of the heuristic that was demanded. */
static finding wrong_heuristic(const trial *given, const rules *by, uint32_t step) {
    const log_entry *entry = &given->log->entries[step];
    double h = formula_h(given, by, cell_at(given, entry->at));
    return with_cell(
        finding_of(MISTAKE_WRONG_HEURISTIC, step,
                   "gives (%d,%d) h = %s, but the %s distance from there to the goal is %s.",
                   XY(entry->at), SHOWN(logged_h(given, by, entry)), heuristic_names[by->heuristic],
                   SHOWN(h)),
        entry->at);
}

judgement judge_search(trial *given) {
    const search_log *log = given->log;
    judgement best = {.by = {.kind = log->kind,
                             .heuristic = settled_heuristic(log->heuristic, given->grid),
                             .diagonal = M_SQRT2,
                             .counts_moves = log->kind == SEARCH_BFS,
                             .reopens = true}};
    if (!log->has_entries) return best;
    settle_heuristic(given, &best.by);
    rules by = best.by;
    outcome plain = best.retraced = follow_log(given, &by);
    uint32_t stray = holds_to_named(log) ? first_h_off_formula(given, &by, false) : NO_STEP;
    if (stray != NO_STEP) best.retraced.found = wrong_heuristic(given, &by, stray);
    consider_other_queue(given, &best, by, &plain, true);
    consider_printing(given, &best);
    by.counts_moves = best.by.counts_moves;
    consider_arithmetic(given, &best, by, true);
    if (!uses_heuristic(by.kind)) return best;
    consider_other_formulas(given, &best, by);
    consider_printed_h(given, &best, by);
    consider_inconsistency(given, &best);
    return best;
}
