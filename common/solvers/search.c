#include "common/solvers/search.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { EVENTS_BETWEEN_CHECKS = 1 << 16 };

search search_begin(const maze *grid, const solver_options *options, uint64_t budget,
                    solver_memory *memory, sink *out) {
    search run = {
        .grid = grid, .options = *options, .budget = budget, .memory = memory, .out = out};
    run.directions = maze_directions(grid, options->moves);
    /* Reading the clock would show in a small search's time. */
    run.next_check =
        grid->cell_count > EVENTS_BETWEEN_CHECKS ? 0 : LESSER(budget, EVENTS_BETWEEN_CHECKS);
    workspace_reset(memory);
    run.notes = memset(search_table(&run, 1), 0, grid->cell_count);
    for (uint32_t i = 0; i < grid->goal_count; i++)
        run.notes[grid->goals[i]] = GOAL;
    return run;
}

void *search_array(search *run, size_t count, size_t entry_size) {
    return workspace_table(run->memory, count * entry_size);
}

void *search_table(search *run, size_t entry_size) {
    return search_array(run, run->grid->cell_count, entry_size);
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

void search_extend_path(search *run, cell to) {
    cell_list *path = &run->memory->path;
    if (!path->count) cell_list_add(path, run->grid->start);
    uint32_t first = path->count;
    cost total = 0;
    for (cell at = to, from = path->cells[first - 1]; at != from; at = search_parent(run, at)) {
        cell_list_add(path, at);
        total += maze_entry_cost(run->grid, at, came_by(run, at));
    }
    cell_list_reverse(path, first);
    run->result.cost += total;
}

solve_status search_found(search *run, cell goal) {
    search_extend_path(run, goal);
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

bool search_must_stop(search *run) {
    run->is_late = solver_memory_is_late(run->memory);
    if (run->is_late || run->result.work >= run->budget) return true;
    run->next_check = LESSER(run->budget, run->result.work + EVENTS_BETWEEN_CHECKS);
    return false;
}

solve_status search_out_of_budget(search *run) {
    if (run->is_late)
        return search_give_up(run, "the request's time ran out; a path may still exist");
    snprintf(run->result.reason, sizeof run->result.reason,
             "it used up its budget of %" PRIu64 " events; a path may still exist", run->budget);
    return SOLVE_GAVE_UP;
}
