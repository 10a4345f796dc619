#include "common/solvers/flood.h"

flood flood_new(search *run) {
    flood water = {.run = run, .distance = search_costs_at_infinity(run)};
    water.covered = search_table(run, sizeof *water.covered);
    return water;
}

static void drain(flood *water) {
    search *run = water->run;
    search_end_step(run);
    for (uint32_t i = 0; i < water->covered_count; i++) {
        water->distance[water->covered[i]] = COST_INFINITE;
        search_forget(run, water->covered[i]);
    }
    search_end_step(run);
    water->covered_count = 0;
    water->open = search_open_list(run, 0);
}

static inline void offer(flood *water, cell at, cell parent, direction way, cost distance) {
    if (distance >= water->distance[at]) return;
    if (water->distance[at] == COST_INFINITE) water->covered[water->covered_count++] = at;
    water->distance[at] = distance;
    search_reach(water->run, at, parent, way, distance, NO_COST);
    /* In order of arrival, backwards, so that a ring of equal distances needs no sorting. */
    open_list_push(water->open, rank_cell(distance, ~water->covered_count, at));
}

void flood_from(flood *water, cell source) {
    drain(water);
    water->run->backward = false;
    offer(water, source, NO_CELL, NORTH, 0);
}

void flood_to_goals(flood *water) {
    const maze *grid = water->run->grid;
    drain(water);
    water->run->backward = true;
    for (uint32_t i = 0; i < grid->goal_count; i++)
        offer(water, grid->goals[i], NO_CELL, NORTH, 0);
}

cell flood_next(flood *water) {
    search *run = water->run;
    const maze *grid = run->grid;
    while (!open_list_is_empty(water->open) && !search_over_budget(run)) {
        ranked nearest = open_list_pop(water->open);
        cell at = ranked_cell(nearest);
        if (nearest.key > water->distance[at]) continue; /* stale, as in astar.c */
        search_expand(run, at, nearest.key, NO_COST);
        for (unsigned ways = search_exits(run, at); ways;) {
            direction way = take_direction(&ways);
            cell next = maze_neighbour(grid, at, way), entered = run->backward ? at : next;
            offer(water, next, at, way, nearest.key + maze_entry_cost(grid, entered, way));
        }
        return at;
    }
    return NO_CELL;
}
