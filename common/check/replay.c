/* Plays a log as a lane. A log lists only expansions, so the frontier is worked out from them. */
#include "common/check/check.h"

#include "common/base/memory.h"
#include "common/check/variants.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    double g;
    cell parent; /* an adjacent cell that was expanded before this one, or NO_CELL */
    bool reached, expanded;
} replay_node;

typedef struct {
    trial given;
    rules by;
    bool shows_formula;
    replay_node *nodes;
    uint32_t waiting;
    cell goal; /* the first that was expanded, or NO_CELL */
    solution result;
    sink *out;
} replay;

static uint32_t hundredths(double amount) {
    return amount >= 0 && amount < 4e7 ? (uint32_t)lround(amount * 100) : NO_AMOUNT;
}

static void report(replay *play, event happened) {
    play->result.work++;
    if (play->out) sink_add(play->out, happened);
}

static event event_for(const replay *play, event_op op, cell at) {
    event happened = event_of(op, at, play->nodes[at].parent);
    happened.g = hundredths(play->nodes[at].g);
    if (play->shows_formula)
        happened.h = hundredths(play->given.log->weight * formula_h(&play->given, &play->by, at));
    return happened;
}

static void reach_neighbours(replay *play, cell at) {
    const maze *grid = play->given.grid;
    for (unsigned ways = maze_exits(grid, at); ways;) {
        direction way = take_direction(&ways);
        cell next = maze_neighbour(grid, at, way);
        replay_node *node = &play->nodes[next];
        double move = cost_to_double(maze_entry_cost(grid, next, way));
        double g = play->nodes[at].g + (play->by.kind == SEARCH_BFS ? 1 : move);
        bool replaces =
            play->by.kind == SEARCH_DFS || (minimises_cost(play->by.kind) && g < node->g - 1e-7);
        if (node->expanded || (node->reached && !replaces)) continue;
        play->waiting += !node->reached;
        *node = (replay_node){.g = g, .parent = at, .reached = true};
        report(play, event_for(play, OP_REACH, next));
    }
    play->result.peak_frontier = GREATER(play->result.peak_frontier, play->waiting);
}

static void close_cell(replay *play, cell at, cell logged_parent) {
    const maze *grid = play->given.grid;
    replay_node *node = &play->nodes[at];
    if (!node->reached) *node = (replay_node){.g = at == grid->start ? 0 : NAN, .parent = NO_CELL};
    if (logged_parent != NO_CELL && play->nodes[logged_parent].expanded &&
        !move_mistake(grid, logged_parent, at))
        node->parent = logged_parent;
    play->waiting -= node->reached;
    node->expanded = true;
    play->result.explored++;
    if (play->goal == NO_CELL && goal_tree_has(&play->given.goals, at)) play->goal = at;
}

static void play_entry(replay *play, const log_entry *entry) {
    const maze *grid = play->given.grid;
    cell at = cell_at(&play->given, entry->at);
    if (at == NO_CELL) {
        /* Nothing can be shown, but a step needs an event, and later steps keep their numbers. */
        report(play, event_of(OP_SCAN, grid->start, grid->start));
        return;
    }
    cell parent = entry->has_parent ? cell_at(&play->given, entry->parent) : NO_CELL;
    if (!play->nodes[at].expanded) close_cell(play, at, parent);
    event happened = event_for(play, OP_EXPAND, at);
    if (parent != NO_CELL && parent != at) happened.value = parent;
    if (!isnan(entry->g)) happened.g = hundredths(entry->g / play->given.unit);
    if (!isnan(entry->h) && !play->shows_formula)
        happened.h = hundredths(entry->h / play->given.unit);
    report(play, happened);
    play->result.expanded++;
    bool ends_here =
        at == play->goal && entry + 1 == play->given.log->entries + play->given.log->count;
    if (!ends_here) reach_neighbours(play, at);
}

/* The goal that a log without a path arrived at, or stopped just short of; or NO_CELL. */
static cell implied_goal(const replay *play) {
    const maze *grid = play->given.grid;
    cell best = play->goal;
    for (uint32_t i = 0; i < grid->goal_count && play->goal == NO_CELL; i++) {
        const replay_node *node = &play->nodes[grid->goals[i]];
        if (node->reached && (best == NO_CELL || node->g < play->nodes[best].g))
            best = grid->goals[i];
    }
    return best;
}

static walked_path path_by_parents(const replay *play, cell goal) {
    const maze *grid = play->given.grid;
    search_log traced = {0};
    for (cell at = goal; at != NO_CELL; at = at == grid->start ? NO_CELL : play->nodes[at].parent)
        log_add_to_path(&traced, spot_of(&play->given, at));
    walked_path path = walk_path(&play->given, traced.path, traced.path_length);
    free(traced.path);
    return path;
}

static void give_up(solution *result, const char *reason) {
    result->status = SOLVE_GAVE_UP;
    snprintf(result->reason, sizeof result->reason, "%s", reason);
}

static void conclude(replay *play) {
    const search_log *log = play->given.log;
    const maze *grid = play->given.grid;
    solution *result = &play->result;
    cell goal = log->has_path ? NO_CELL : implied_goal(play);
    if (!log->path_length && goal == NO_CELL) {
        result->status = SOLVE_UNREACHABLE;
        if (true_distance(&play->given, grid->start) != COST_INFINITE)
            give_up(result, "the log ends without a path");
        return;
    }
    walked_path path =
        log->path_length ? walk_logged_path(&play->given) : path_by_parents(play, goal);
    if (!path.cells) {
        give_up(result, "the log's path cannot be walked from the start to a goal");
        return;
    }
    result->status = SOLVE_FOUND;
    result->path = path.cells;
    result->path_length = path.length;
    result->cost = path.cost;
}

solution search_log_replay(const search_log *log, const maze *grid, uint64_t budget, sink *out) {
    search_log *reread = search_log_as_judged(log, grid);
    if (reread) log = reread;
    replay play = {.given = trial_of(grid, log),
                   .by = {.kind = log->kind,
                          .heuristic = settled_heuristic(log->heuristic, grid),
                          .diagonal = M_SQRT2},
                   .nodes = xcalloc(grid->cell_count, sizeof(replay_node)),
                   .goal = NO_CELL,
                   .result = {.options = SOLVER_OPTIONS_DEFAULT, .cost = COST_INFINITE},
                   .out = out};
    settle_reading(&play.given);
    play.shows_formula = uses_heuristic(log->kind) && h_follows_formula(&play.given, &play.by);
    play.result.options.heuristic = play.by.heuristic;
    play.result.options.weight = log->weight;
    play.result.options.moves = grid->moves;
    uint32_t step = 0;
    for (; step < log->count && play.result.work < budget; step++) {
        play_entry(&play, &log->entries[step]);
        if (out) sink_end_step(out);
    }
    if (step == log->count && play.result.work + log->path_length <= budget)
        conclude(&play);
    else
        give_up(&play.result, "the log is longer than the budget of events allows");
    if (out) solution_record(&play.result, play.given.grid, out);
    free(play.nodes);
    trial_free(&play.given);
    search_log_free(reread);
    return play.result;
}
