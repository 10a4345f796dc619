/* Follows a log step by step under one set of rules, up to the first mistake. */
#include "common/check/steps.h"

#include "common/base/memory.h"

typedef struct {
    retrace retraced;
    finding bad_h;
    bool at_goal; /* a goal was expanded */
    uint32_t repeats;
} follower;

static bool tests_goal_on_sight(search_kind kind) {
    return !minimises_cost(kind);
}

/* Whether the program could have stopped after `steps` steps because it had just seen a cell. */
static bool just_seen(const retrace *retraced, cell at, uint32_t steps) {
    return steps && retraced->nodes[at].reached_by == steps - 1;
}

static finding stopped_early(retrace *retraced, cell goal, uint32_t step) {
    cell first = retrace_first(retraced);
    spot place = spot_of(retraced->given, goal), other = spot_of(retraced->given, first);
    const char *rank = retraced->by->kind == SEARCH_ASTAR ? "f" : "g";
    finding found = finding_of(MISTAKE_STOPPED_EARLY, step,
                               "ends the search with the goal (%d,%d) at %s = %s, but (%d,%d) was "
                               "still waiting with %s = %s and might lead to a cheaper path. Stop "
                               "when the goal is taken from the queue, not when it is first seen; "
                               "if you do, look at how its g is added up.",
                               XY(place), rank, SHOWN(retraced->nodes[goal].rank), XY(other), rank,
                               SHOWN(retraced->nodes[first].rank));
    return with_cell(with_cell(found, place), other);
}

static bool breaks_order(retrace *retraced, uint32_t step, cell at, finding *found) {
    if (retrace_may_take(retraced, at)) return false;
    const trial *given = retraced->given;
    bool ends_on_sight = step + 1 == given->log->count && just_seen(retraced, at, step) &&
                         goal_tree_has(&given->goals, at);
    if (ends_on_sight && tests_goal_on_sight(retraced->by->kind)) return false;
    *found = ends_on_sight ? stopped_early(retraced, at, step) : out_of_order(retraced, step, at);
    return true;
}

/* Dijkstra's algorithm as first taught queues every cell at infinity, and so ends by taking out
 * those that it never reached. */
static bool drains_queue(retrace *retraced, const log_entry *entry) {
    return retraced->by->kind == SEARCH_DIJKSTRA && retrace_first(retraced) == NO_CELL &&
           !entry->has_parent && !(entry->g < 1e9);
}

/* Returns whether the step is wrong. */
static bool take_step(follower *state, uint32_t step, finding *found) {
    retrace *retraced = &state->retraced;
    const trial *given = retraced->given;
    const log_entry *entry = &given->log->entries[step];
    cell at = cell_at(given, entry->at);
    if (at == NO_CELL || !retraced->nodes[at].reached) {
        if (at != NO_CELL && drains_queue(retraced, entry)) return false;
        *found = not_reached(retraced, step);
        return true;
    }
    /* A cell may come again: a stale copy in a queue, a step back, or a cheaper way to it. */
    bool again = retraced->nodes[at].expanded;
    if (!again && (has_wrong_parent(retraced, step, found) || has_wrong_g(retraced, step, found)))
        return true;
    if (state->bad_h.mistake && state->bad_h.step == step) {
        *found = state->bad_h;
        return true;
    }
    if (!again && breaks_order(retraced, step, at, found)) return true;
    state->repeats += again;
    state->at_goal = state->at_goal || goal_tree_has(&given->goals, at);
    retrace_expand(retraced, at, step);
    return false;
}

static finding gave_up(retrace *retraced) {
    uint32_t count = retraced->given->log->count;
    spot waiting = spot_of(retraced->given, retrace_first(retraced));
    if (!count)
        return with_cell(finding_of(MISTAKE_GAVE_UP, NO_STEP,
                                    "The search expands nothing, not even the start (%d,%d).",
                                    XY(waiting)),
                         waiting);
    return with_cell(finding_of(MISTAKE_GAVE_UP, count - 1,
                                "is the last, but no goal has been expanded and (%d,%d) is still "
                                "waiting. Go on until a goal comes out or no cell is left, and "
                                "check that every neighbour is added.",
                                XY(waiting)),
                     waiting);
}

/* For a log that never expands a goal. */
static finding judge_ending(retrace *retraced) {
    const maze *grid = retraced->given->grid;
    const search_log *log = retraced->given->log;
    if (retrace_first(retraced) == NO_CELL) return (finding){0};
    cell seen = NO_CELL;
    for (uint32_t i = 0; i < grid->goal_count; i++) {
        cell goal = grid->goals[i];
        if (!retraced->nodes[goal].reached) continue;
        bool on_sight = just_seen(retraced, goal, log->count);
        if (retrace_may_take(retraced, goal) ||
            (on_sight && tests_goal_on_sight(retraced->by->kind)))
            return (finding){0};
        if (on_sight || log->path_length) seen = goal;
    }
    bool early = seen != NO_CELL && minimises_cost(retraced->by->kind);
    finding found = early ? stopped_early(retraced, seen, log->count - 1) : gave_up(retraced);
    found.progress = log->count;
    return found;
}

static double least_goal_g(const retrace *retraced) {
    const maze *grid = retraced->given->grid;
    double least = INFINITY;
    for (uint32_t i = 0; i < grid->goal_count; i++) {
        const retraced_cell *goal = &retraced->nodes[grid->goals[i]];
        if (goal->reached) least = LESSER(least, goal->g);
    }
    return least;
}

outcome follow_log(trial *given, const rules *by) {
    const search_log *log = given->log;
    outcome result = {0};
    if (uses_heuristic(by->kind) && !by->own_heuristic && !h_follows_formula(given, by))
        return (outcome){.found.mistake = MISTAKE_OUT_OF_ORDER}; /* not even one step fits */
    follower state = {0};
    bool sound_formula = by->heuristic != HEURISTIC_MANHATTAN || given->grid->moves == 4;
    if (by->kind == SEARCH_ASTAR && (by->own_heuristic || !sound_formula))
        state.bad_h = judge_heuristic(given, by);
    /* An h that is itself wrong must not make an earlier step look out of order. */
    uint32_t trusted = state.bad_h.mistake ? state.bad_h.step : log->count;
    state.retraced = retrace_new(given, by, by->own_heuristic ? trusted : 0);
    uint32_t step = 0;
    while (step < log->count && !take_step(&state, step, &result.found))
        step++;
    if (step == log->count && !state.at_goal) result.found = judge_ending(&state.retraced);
    result.goal_g = least_goal_g(&state.retraced);
    result.repeats = state.repeats;
    result.could_reopen = state.retraced.could_reopen;
    retrace_free(&state.retraced);
    return result;
}
