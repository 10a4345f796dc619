#include "common/solvers/search.h"

#include "common/base/memory.h"
#include "common/solvers/heuristic.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_TABLES = 8, KEEP_TABLES_UP_TO_CELLS = 1 << 21, PATH_STEPS = 100 };

struct solver_memory {
    struct {
        void *entries;
        size_t bytes;
    } tables[MAX_TABLES];
    int tables_in_use;
    open_list open_lists[2];
};

solver_memory *solver_memory_new(void) {
    return xcalloc(1, sizeof(solver_memory));
}

static void empty_memory(solver_memory *memory) {
    for (int i = 0; i < MAX_TABLES; i++)
        free(memory->tables[i].entries);
    open_list_free(&memory->open_lists[0]);
    open_list_free(&memory->open_lists[1]);
    memset(memory, 0, sizeof *memory);
}

void solver_memory_free(solver_memory *memory) {
    if (memory) empty_memory(memory);
    free(memory);
}

void *search_table(search *run, size_t entry_size) {
    solver_memory *memory = run->memory;
    int slot = memory->tables_in_use++;
    assert(slot < MAX_TABLES);
    size_t bytes = run->grid->cell_count * entry_size;
    if (memory->tables[slot].bytes < bytes) {
        free(memory->tables[slot].entries);
        memory->tables[slot].entries = xmalloc(bytes, 1);
        memory->tables[slot].bytes = bytes;
    }
    return memory->tables[slot].entries;
}

cost *search_costs_at_infinity(search *run) {
    return memset(search_table(run, sizeof(cost)), 0xff, run->grid->cell_count * sizeof(cost));
}

open_list *search_open_list(search *run, int which) {
    open_list_clear(&run->memory->open_lists[which]);
    return &run->memory->open_lists[which];
}

void search_record(const search *run, event_op op, cell at, uint32_t value, cost g, cost h) {
    if (op == OP_EXPAND) sink_end_step(run->out);
    event happened = event_of(op, at, value);
    happened.g = amount_of(g);
    happened.h = amount_of(h);
    happened.backward = run->backward;
    sink_add(run->out, happened);
}

solve_status search_found(search *run, cell goal) {
    const maze *grid = run->grid;
    cell *path = NULL;
    uint32_t length = 0, capacity = 0;
    cost total = 0;
    for (cell at = goal;; at = maze_neighbour(grid, at, opposite(came_by(run, at)))) {
        GROW(path, capacity, length + 1);
        path[length++] = at;
        if (at == grid->start) break;
        total += maze_entry_cost(grid, at, came_by(run, at));
    }
    for (uint32_t front = 0, back = length - 1; front < back; front++, back--) {
        cell swapped = path[front];
        path[front] = path[back];
        path[back] = swapped;
    }
    run->result.path = path;
    run->result.path_length = length;
    run->result.cost = total;
    return SOLVE_FOUND;
}

solve_status search_give_up(search *run, const char *reason) {
    snprintf(run->result.reason, sizeof run->result.reason, "%s", reason);
    return SOLVE_GAVE_UP;
}

solve_status search_unsupported(search *run, const char *reason) {
    search_give_up(run, reason);
    return SOLVE_UNSUPPORTED;
}

solve_status search_out_of_budget(search *run) {
    snprintf(run->result.reason, sizeof run->result.reason,
             "it used up its budget of %" PRIu64 " events; a path may still exist", run->budget);
    return SOLVE_GAVE_UP;
}

static solver_options settle_options(const solver *algorithm, solver_options options,
                                     const maze *grid) {
    if (!options.moves) options.moves = grid->moves;
    if (!(algorithm->takes & TAKES_MOVES)) options.moves = 4;
    if (options.heuristic == HEURISTIC_FOR_MOVES)
        options.heuristic = options.moves == 8 ? HEURISTIC_OCTILE : HEURISTIC_MANHATTAN;
    if (!(algorithm->takes & TAKES_HEURISTIC)) options.heuristic = HEURISTIC_ZERO;
    if (!(algorithm->takes & TAKES_WEIGHT)) options.weight = 1;
    return options;
}

/* The most that a heuristic can say for a unit of true distance. */
static double worst_estimate(const solver_options *options) {
    if (options->heuristic == HEURISTIC_ZERO) return 0;
    bool misses_diagonals = options->heuristic == HEURISTIC_MANHATTAN && options->moves == 8;
    return options->weight * (misses_diagonals ? 1.4142135624 : 1);
}

static bool guarantees_best(const solver *algorithm, const solver_options *options,
                            const maze *grid) {
    if (options->moves < grid->moves) return false;
    if (algorithm->promise == PROMISES_FEWEST_MOVES) return options->moves == 4 && !grid->has_costs;
    return algorithm->promise == PROMISES_LEAST_COST && worst_estimate(options) <= 1;
}

/* An estimate takes longer with every goal, so then an event counts for more of the budget. */
static uint64_t work_per_event(const solver_options *options, const maze *grid) {
    bool measures_each =
        options->heuristic != HEURISTIC_ZERO && grid->goal_count <= MAX_SEPARATE_TARGETS;
    return measures_each ? 1 + grid->goal_count / 16 : 1;
}

static double thread_time_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

solution solver_run(const solver *algorithm, const solver_options *options, const maze *grid,
                    uint64_t budget, solver_memory *memory, sink *out) {
    search run = {.grid = grid, .out = out};
    run.options = settle_options(algorithm, *options, grid);
    run.budget = budget / work_per_event(&run.options, grid);
    run.directions = directions_for(run.options.moves);
    run.random = dice_for(options->seed, algorithm->name);
    run.memory = memory ? memory : solver_memory_new();
    run.memory->tables_in_use = 0;

    double began = thread_time_us();
    run.notes = memset(search_table(&run, 1), 0, grid->cell_count);
    for (uint32_t i = 0; i < grid->goal_count; i++)
        run.notes[grid->goals[i]] = GOAL;
    run.result.status = algorithm->solve(&run);
    run.result.time_us = thread_time_us() - began;

    run.result.work *= work_per_event(&run.options, grid);
    run.result.options = run.options;
    run.result.optimal =
        run.result.status != SOLVE_UNSUPPORTED && guarantees_best(algorithm, &run.options, grid);
    if (out) sink_end_step(out);
    if (!memory)
        solver_memory_free(run.memory);
    else if (grid->cell_count > KEEP_TABLES_UP_TO_CELLS)
        empty_memory(memory);
    return run.result;
}

void solution_free(solution *result) {
    free(result->path);
    result->path = NULL;
}

void solution_record(const solution *result, const maze *grid, sink *out) {
    sink_end_phase(out, "search");
    uint32_t per_step = result->path_length / PATH_STEPS + 1;
    for (uint32_t i = result->path_length; i--;) {
        cell at = result->path[i];
        /* The path in a user's log can jump. */
        bool leads_on =
            i + 1 < result->path_length && maze_direction_to(grid, at, result->path[i + 1]) >= 0;
        sink_add(out, event_of(OP_PATH, at, leads_on ? result->path[i + 1] : NO_CELL));
        if (i && i % per_step == 0) sink_end_step(out);
    }
    event done = event_of(OP_DONE, NO_CELL, result->status);
    if (result->status == SOLVE_FOUND) done.g = amount_of(result->cost);
    sink_add(out, done);
    sink_end_step(out);
}
