/* Chooses the order of a tour's stops from a table of the distances between them, with no maze in
 * sight. On the search's thread. */
#ifndef COMMON_SOLVERS_TOUR_ORDER_H
#define COMMON_SOLVERS_TOUR_ORDER_H

#include "common/solvers/search.h"

/* The tables take 38 MB and 32 MB at these sizes. */
enum { MAX_EXACT_STOPS = 18, MAX_IMPROVED_STOPS = 2000 };

/* Place 0 is the start, and the last is the end, wherever that may be. The rest are the stops. */
typedef struct {
    uint32_t places;
    cost *between; /* by the place left, then the place reached */
} mileage;

static inline cost *leg(const mileage *table, uint32_t from, uint32_t to) {
    return &table->between[(size_t)from * table->places + to];
}

/* `order` lists every place, with the start first and the end last. Each returns false, and leaves
 * it alone, if the budget is too small. */

/* The best order. */
bool order_exactly(search *run, const mileage *table, uint32_t *order);

/* A better order than the one given, of more than MAX_EXACT_STOPS. The table must be symmetric. */
bool order_by_trial(search *run, const mileage *table, uint32_t *order);

#endif
