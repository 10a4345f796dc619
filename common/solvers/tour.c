/* A tour: the cheapest walk that passes every stop. Between two stops the best walk is a shortest
 * path, so all that is left to choose is their order: the travelling salesman's problem.
 *
 *     b . . S . a . . . . . c      Always going to the nearest gives S a b c, and 18 moves.
 *                                  The best is S b a c, and 14.
 *
 * It walks nearest first, which finds any stop that is out of reach. Then it measures the distances
 * between the stops (tour_map.c), orders them (tour_exact.c, or tour_improve.c if they are many),
 * and walks again. */
#include "common/solvers/tour_map.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    tour_map map;
    uint32_t *order; /* the places as the last walk came to them; NULL if there is no reordering */
    cost *leg_costs; /* of getting to each of those from the one before */
    bool *visited;   /* per place */
    uint32_t done;
} journey;

static cell standing_at(const search *run) {
    const cell_list *path = &run->memory->path;
    return path->cells[path->count - 1];
}

/* Which stop a leg is for, if not a certain place. */
enum { ANY_NEW_STOP = 0 };

static bool ends_leg(const search *run, const journey *trip, cell at, uint32_t wanted) {
    uint32_t place = trip->map.place_at[at];
    if (wanted > trip->map.stop_count) return is_goal(run, at);
    return wanted == ANY_NEW_STOP ? !trip->visited[place] : place == wanted;
}

/* Takes a shortest path, and any stops that lie on it. False if it finds none. */
static bool walk_leg(search *run, journey *trip, uint32_t wanted) {
    flood *water = &trip->map.water;
    flood_from(water, standing_at(run));
    cell at = flood_next(water);
    while (at != NO_CELL && !ends_leg(run, trip, at, wanted))
        at = flood_next(water);
    if (at == NO_CELL) return false;

    const cell_list *path = &run->memory->path;
    uint32_t first = path->count;
    search_extend_path(run, at);
    for (uint32_t i = first; i < path->count; i++) {
        uint32_t place = trip->map.place_at[path->cells[i]];
        if (trip->visited[place]) continue;
        trip->visited[place] = true;
        cell_list_add(&run->memory->notable, path->cells[i]);
        if (!trip->order) continue;
        trip->order[++trip->done] = place;
        trip->leg_costs[trip->done] = water->distance[path->cells[i]];
    }
    return true;
}

/* From the start, in the order of `plan`, or without one to the nearest stop each time. */
static bool walk(search *run, journey *trip, const uint32_t *plan) {
    uint32_t stops = trip->map.stop_count;
    run->memory->path.count = run->memory->notable.count = trip->done = 0;
    run->result.cost = 0;
    search_extend_path(run, run->grid->start);
    memset(trip->visited, false, stops + 1);
    trip->visited[0] = true;
    for (uint32_t i = 1; i <= stops; i++) {
        if (plan && trip->visited[plan[i]]) continue;
        if (!walk_leg(run, trip, plan ? plan[i] : ANY_NEW_STOP)) return false;
    }
    if (trip->map.ends_at_goal && !walk_leg(run, trip, stops + 1)) return false;
    search_end_step(run);
    search_report(run, OP_BOUND, NO_CELL, NO_CELL, run->result.cost, NO_COST);
    return true;
}

static bool walk_in_better_order(search *run, journey *trip) {
    uint32_t places = trip->map.stop_count + 2;
    uint32_t *plan =
        memcpy(search_array(run, places, sizeof *plan), trip->order, places * sizeof *plan);
    mileage table;
    bool planned = trip->map.stop_count <= MAX_EXACT_STOPS
                       ? tour_map_measure(&trip->map, &table) && order_exactly(run, &table, plan)
                       : tour_map_survey(&trip->map, plan, trip->leg_costs, &table) &&
                             order_by_trial(run, &table, plan);
    return planned && walk(run, trip, plan);
}

static solve_status out_of_reach(search *run, const journey *trip) {
    if (search_over_budget(run)) return search_out_of_budget(run);
    for (uint32_t i = 0; i < trip->map.stop_count; i++) {
        if (trip->visited[i + 1]) continue;
        cell stop = trip->map.stops[i];
        snprintf(run->result.reason, sizeof run->result.reason,
                 "no way leads to the %s at [%u, %u]", trip->map.ends_at_goal ? "loot" : "goal",
                 maze_x(run->grid, stop), maze_y(run->grid, stop));
        break;
    }
    return SOLVE_UNREACHABLE;
}

static solve_status solve(search *run) {
    journey trip = {.map = tour_map_new(run)};
    uint32_t stops = trip.map.stop_count;
    bool can_reorder = stops > 1 && stops <= MAX_IMPROVED_STOPS;
    trip.visited = search_array(run, stops + 2, sizeof *trip.visited);
    if (can_reorder) {
        trip.leg_costs = search_array(run, stops + 2, sizeof *trip.leg_costs);
        trip.order = search_array(run, stops + 2, sizeof *trip.order);
        trip.order[0] = 0;
        trip.order[stops + 1] = stops + 1;
    }

    if (!walk(run, &trip, NULL)) return out_of_reach(run, &trip);
    if (can_reorder && !walk_in_better_order(run, &trip)) return search_out_of_budget(run);
    run->result.notable.name = "stops";
    if (stops <= MAX_EXACT_STOPS) return SOLVE_FOUND;
    run->result.optimal = false;
    snprintf(run->result.reason, sizeof run->result.reason,
             "this tour is not proven best: it has %u stops, and with more than %d %s", stops,
             can_reorder ? MAX_EXACT_STOPS : MAX_IMPROVED_STOPS,
             can_reorder ? "their order is improved by trial" : "it just takes the nearest next");
    return SOLVE_FOUND;
}

const solver tour_solver = {
    .name = "tour",
    .title = "Tour",
    .summary = "Collects all the loot and ends at a goal, or visits every goal. It measures the "
               "distances between the stops and chooses their order: the best for up to 18 stops, "
               "and a good one for more.",
    .pseudocode = "walk nearest first; measure between the stops; walk in a better order @expand\n"
                  "  each time, flood outwards from one place @reach\n"
                  "  and forget the flood once it has met what it was for @forget\n"
                  "at the end of a walk, note its cost @bound\n"
                  "the last walk is the path @path",
    .solve = solve,
    .takes = TAKES_VISIT | TAKES_MOVES,
    .promise = PROMISES_LEAST_COST,
    .objective = OBJECTIVE_LOOT,
};
