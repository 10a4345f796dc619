/* What every solver works with. These calls keep the counters and report to the sink, if there is
 * one, so an algorithm is written once. Lives for one solver_run, on its thread. */
#ifndef COMMON_SOLVERS_SEARCH_H
#define COMMON_SOLVERS_SEARCH_H

#include "common/base/random.h"
#include "common/solvers/workspace.h"

/* For a g or h that the algorithm does not have. */
#define NO_COST COST_INFINITE

/* A cell's notes. The low three bits are the direction of the move that reached it. */
enum { CAME_BY = 7, WAITING = 8, EXPLORED = 16, GOAL = 32 };

typedef struct search {
    const maze *grid;
    solver_options options;
    unsigned directions; /* those that the moves option allows */
    uint8_t *notes;
    uint32_t waiting;                  /* cells on the open_list */
    bool backward;                     /* shown on events, for two-ended searches */
    const struct landmarks *landmarks; /* if the heuristic is theirs */
    dice random;
    uint64_t budget;
    uint64_t next_check; /* the work at which to look at the budget and the deadline */
    bool is_late;
    sink *out;
    solver_memory *memory;
    solution result;
} search;

/* The options must be settled. `out` may be NULL. */
search search_begin(const maze *grid, const solver_options *options, uint64_t budget,
                    solver_memory *memory, sink *out);

/* An array with an entry for each cell, not initialised. It lasts as long as the search. */
void *search_table(search *run, size_t entry_size);

/* The same of any length. */
void *search_array(search *run, size_t count, size_t entry_size);

/* Such an array of costs, each COST_INFINITE. */
cost *search_costs_at_infinity(search *run);

/* An empty queue that lasts as long as the search. There are two, numbered 0 and 1. */
open_list *search_open_list(search *run, int which);

/* Sets the path by following CAME_BY from `goal` back to the start. */
solve_status search_found(search *run, cell goal);

/* The same for one leg of a longer walk: back to where the path ends so far. */
void search_extend_path(search *run, cell to);

/* Each sets the reason. */
solve_status search_give_up(search *run, const char *reason);
solve_status search_unsupported(search *run, const char *reason);
solve_status search_out_of_budget(search *run);

void search_record(const search *run, event_op op, cell at, uint32_t value, cost g, cost h);

static inline void search_report(search *run, event_op op, cell at, uint32_t value, cost g,
                                 cost h) {
    run->result.work++;
    if (__builtin_expect(run->out != NULL, 0)) search_record(run, op, at, value, g, h);
}

/* The slow part of search_over_budget. */
bool search_must_stop(search *run);

static inline bool search_over_budget(search *run) {
    return run->result.work >= run->next_check && search_must_stop(run);
}

/* Pays for work that shows no event, at about 30 ns each. Returns whether the budget allows it. */
static inline bool search_spend(search *run, uint64_t events) {
    run->result.work += events;
    return !search_over_budget(run);
}

static inline unsigned search_exits(const search *run, cell at) {
    return run->grid->exits[at] & run->directions;
}

static inline bool is_goal(const search *run, cell at) {
    return run->notes[at] & GOAL;
}

static inline bool is_explored(const search *run, cell at) {
    return run->notes[at] & EXPLORED;
}

static inline bool is_reached(const search *run, cell at) {
    return run->notes[at] & (WAITING | EXPLORED);
}

static inline unsigned unexplored_exits(const search *run, cell at) {
    unsigned unexplored = 0;
    for (unsigned ways = search_exits(run, at); ways;) {
        direction way = take_direction(&ways);
        if (!is_explored(run, maze_neighbour(run->grid, at, way))) unexplored |= 1U << way;
    }
    return unexplored;
}

static inline direction came_by(const search *run, cell at) {
    return run->notes[at] & CAME_BY;
}

static inline cell search_parent(const search *run, cell at) {
    return maze_neighbour(run->grid, at, opposite(came_by(run, at)));
}

static inline void set_came_by(search *run, cell at, direction way) {
    run->notes[at] = (run->notes[at] & ~CAME_BY) | way;
}

/* Puts a cell on the frontier, or gives it a new parent there. */
static inline void search_reach(search *run, cell at, cell parent, direction way, cost g, cost h) {
    uint8_t notes = run->notes[at];
    run->waiting += !(notes & WAITING);
    if (run->waiting > run->result.peak_frontier) run->result.peak_frontier = run->waiting;
    run->notes[at] = (notes & ~CAME_BY) | WAITING | way;
    search_report(run, OP_REACH, at, parent, g, h);
}

static inline void search_reach_start(search *run, cell start, cost h) {
    search_reach(run, start, NO_CELL, NORTH, 0, h);
}

/* Begins a step by exploring a cell. `parent` is NO_CELL to keep the one that it has. */
static inline void search_visit(search *run, cell at, cell parent, cost g, cost h) {
    uint8_t notes = run->notes[at];
    run->waiting -= !!(notes & WAITING);
    run->result.explored += !(notes & EXPLORED);
    run->result.expanded++;
    run->notes[at] = (notes & ~WAITING) | EXPLORED;
    search_report(run, OP_EXPAND, at, parent, g, h);
}

static inline void search_expand(search *run, cell at, cost g, cost h) {
    search_visit(run, at, NO_CELL, g, h);
}

/* Moves a solver that walks, and returns where it is now. A cell keeps the way by which it was
 * first entered, so the path is the walk with its detours cut out. */
static inline cell search_walk(search *run, cell from, direction way) {
    cell to = maze_neighbour(run->grid, from, way);
    bool first_time = !is_explored(run, to);
    if (first_time) set_came_by(run, to, way);
    search_visit(run, to, first_time ? from : NO_CELL, NO_COST, NO_COST);
    return to;
}

static inline void search_rule_out(search *run, cell at) {
    search_report(run, OP_DROP, at, NO_CELL, NO_COST, NO_COST);
}

/* Takes a cell off the picture, and off the frontier. It still counts as explored. */
static inline void search_forget(search *run, cell at) {
    run->waiting -= !!(run->notes[at] & WAITING);
    run->notes[at] &= ~WAITING;
    search_report(run, OP_FORGET, at, NO_CELL, NO_COST, NO_COST);
}

/* For a step that begins with no expansion. */
static inline void search_end_step(const search *run) {
    if (run->out) sink_end_step(run->out);
}

typedef enum { BY_G_PLUS_H, BY_H_ALONE } ranking;

/* Loops that other solvers build on: see bfs.c and astar.c. */
solve_status breadth_first_search(search *run);
solve_status best_first_search(search *run, ranking order);

#endif
