#include "common/solvers/tour_map.h"

#include <string.h>

/* A flood that stops at the k nearest of n stops covers about k/n of the maze, so all the floods
 * together cover it k times. A small maze can afford more. */
enum { MIN_SURVEYED = 8, MAX_SURVEYED = 64, SURVEY_CELLS = 2000000 };
enum { SUMS_PER_EVENT = 16, EVENTS_PER_VISIT = 3 };

tour_map tour_map_new(search *run) {
    const maze *grid = run->grid;
    tour_map map = {.water = flood_new(run), .ends_at_goal = run->options.visit == VISIT_LOOT};
    const cell *wanted = map.ends_at_goal ? grid->loot : grid->goals;
    uint32_t count = map.ends_at_goal ? grid->loot_count : grid->goal_count;
    cell *stops = search_array(run, count, sizeof *stops);
    map.place_at =
        memset(search_table(run, sizeof(uint32_t)), 0, grid->cell_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) {
        if (wanted[i] == grid->start || map.place_at[wanted[i]]) continue;
        stops[map.stop_count++] = wanted[i];
        map.place_at[wanted[i]] = map.stop_count;
    }
    map.stops = stops;
    return map;
}

static cell cell_of(const tour_map *map, uint32_t place) {
    return place ? map->stops[place - 1] : map->water.run->grid->start;
}

/* A tour that may end anywhere is at its end wherever it stands. */
static void measure_to_end(tour_map *map, const mileage *table) {
    uint32_t end = table->places - 1;
    if (map->ends_at_goal) flood_to_goals(&map->water);
    for (uint32_t left = map->stop_count + 1; map->ends_at_goal && left;) {
        cell at = flood_next(&map->water);
        if (at == NO_CELL) return;
        left -= map->place_at[at] || at == cell_of(map, 0);
    }
    for (uint32_t place = 0; place < end; place++)
        *leg(table, place, end) = map->ends_at_goal ? map->water.distance[cell_of(map, place)] : 0;
}

/* From the start and each stop to so many of the nearest stops, and to the end. */
static bool measure_nearest(tour_map *map, uint32_t wanted, mileage *table) {
    search *run = map->water.run;
    table->places = map->stop_count + 2;
    size_t entries = (size_t)table->places * table->places;
    if (!search_spend(run, entries / SUMS_PER_EVENT)) return false;
    table->between = memset(search_array(run, entries, sizeof(cost)), 0xff, entries * sizeof(cost));
    for (uint32_t from = 0; from <= map->stop_count; from++) {
        flood_from(&map->water, cell_of(map, from));
        for (uint32_t left = wanted; left;) {
            cell at = flood_next(&map->water);
            if (at == NO_CELL) return false;
            if (!map->place_at[at]) continue;
            *leg(table, from, map->place_at[at]) = map->water.distance[at];
            left--;
        }
    }
    measure_to_end(map, table);
    return !search_over_budget(run);
}

bool tour_map_measure(tour_map *map, mileage *table) {
    return measure_nearest(map, map->stop_count, table);
}

/* A move costs the cell that it enters, so there and back differ by the costs of the two ends.
 * Half of each is the same both ways, and adds the same to every order. */
static cost both_ways(const tour_map *map, const mileage *table, uint32_t from, uint32_t to) {
    const uint8_t *terrain = map->water.run->grid->terrain;
    cost known = *leg(table, from, to), half = COST_STRAIGHT / 2;
    if (known == COST_INFINITE) return known;
    cost entered = to <= map->stop_count ? terrain[cell_of(map, to)] : 0;
    return known + terrain[cell_of(map, from)] * half - entered * half;
}

static void make_symmetric(const tour_map *map, const mileage *table) {
    uint32_t end = table->places - 1;
    for (uint32_t a = 0; a < end; a++) {
        for (uint32_t b = 0; b < a; b++) {
            cost there = both_ways(map, table, a, b), back = both_ways(map, table, b, a);
            *leg(table, a, b) = *leg(table, b, a) = LESSER(there, back);
        }
        *leg(table, a, a) = 0;
        *leg(table, a, end) = *leg(table, end, a) = both_ways(map, table, a, end);
    }
    *leg(table, end, end) = 0;
}

/* The legs that were measured, listed by the place that they leave. */
typedef struct {
    uint32_t *first; /* per place, and one more */
    uint32_t *to;
    cost *length;
} network;

static network list_legs(search *run, const mileage *table) {
    uint32_t end = table->places - 1, count = 0;
    for (size_t i = 0; i < (size_t)end * table->places; i++)
        count += table->between[i] != COST_INFINITE;
    network legs = {.first = search_array(run, end + 1, sizeof *legs.first)};
    legs.to = search_array(run, count, sizeof *legs.to);
    legs.length = search_array(run, count, sizeof *legs.length);
    legs.first[0] = count = 0;
    for (uint32_t from = 0; from < end; legs.first[++from] = count) {
        for (uint32_t to = 0; to < end; to++) {
            if (to == from || *leg(table, from, to) == COST_INFINITE) continue;
            legs.to[count] = to;
            legs.length[count++] = *leg(table, from, to);
        }
    }
    return legs;
}

/* Dijkstra's algorithm again, but from stop to stop along those legs. */
static void spread(const network *legs, uint32_t source, cost *distance, heap *waiting) {
    distance[source] = 0;
    for (heap_push(waiting, rank_cell(0, 0, source)); waiting->count;) {
        ranked nearest = heap_pop(waiting);
        uint32_t at = ranked_cell(nearest);
        if (nearest.key > distance[at]) continue;
        for (uint32_t i = legs->first[at]; i < legs->first[at + 1]; i++) {
            cost through = nearest.key + legs->length[i];
            if (through >= distance[legs->to[i]]) continue;
            distance[legs->to[i]] = through;
            heap_push(waiting, rank_cell(through, 0, legs->to[i]));
        }
    }
}

static bool fill_in(search *run, const mileage *table) {
    uint32_t end = table->places - 1;
    network legs = list_legs(run, table);
    if (!search_spend(run,
                      (uint64_t)end * (EVENTS_PER_VISIT * end + legs.first[end] / SUMS_PER_EVENT)))
        return false;
    for (uint32_t from = 0; from < end; from++)
        spread(&legs, from, memset(leg(table, from, 0), 0xff, end * sizeof(cost)),
               &search_open_list(run, 0)->others);
    return true;
}

bool tour_map_survey(tour_map *map, const uint32_t *order, const cost *leg_costs, mileage *table) {
    search *run = map->water.run;
    uint32_t affordable =
        LESSER(GREATER(SURVEY_CELLS / run->grid->open_count, MIN_SURVEYED), MAX_SURVEYED);
    if (!measure_nearest(map, LESSER(affordable + 1, map->stop_count), table)) return false;
    for (uint32_t i = 1; i <= map->stop_count; i++) {
        cost *known = leg(table, order[i - 1], order[i]);
        *known = LESSER(*known, leg_costs[i]);
    }
    make_symmetric(map, table);
    return fill_in(run, table);
}
