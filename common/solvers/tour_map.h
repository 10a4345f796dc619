/* A tour's places in the maze, and the distances between them. Lasts as long as the search, on its
 * thread. */
#ifndef COMMON_SOLVERS_TOUR_MAP_H
#define COMMON_SOLVERS_TOUR_MAP_H

#include "common/solvers/flood.h"
#include "common/solvers/tour_order.h"

typedef struct {
    flood water;
    const cell *stops; /* stop i is place i + 1 */
    uint32_t stop_count;
    uint32_t *place_at; /* per cell; 0 where there is no stop */
    bool ends_at_goal;
} tour_map;

/* The stops are the loot or the goals, as the options say, once each and without the start. */
tour_map tour_map_new(search *run);

/* Both need every stop to be within reach, and return false if the budget is too small. */

/* Every distance, exactly. */
bool tour_map_measure(tour_map *map, mileage *table);

/* A symmetric table for many stops: exact from each to its nearest, and by way of other stops for
 * the rest. `order` and `leg_costs` are those of some walk, which joins them all up. */
bool tour_map_survey(tour_map *map, const uint32_t *order, const cost *leg_costs, mileage *table);

#endif
