/* Dijkstra's algorithm, a cell at a time, for solvers that need many searches. A flood costs only
 * what it covers. Lasts as long as the search, on its thread. */
#ifndef COMMON_SOLVERS_FLOOD_H
#define COMMON_SOLVERS_FLOOD_H

#include "common/solvers/search.h"

typedef struct {
    search *run;
    cost *distance; /* per cell; COST_INFINITE where it has not come */
    cell *covered;
    uint32_t covered_count;
    open_list *open;
} flood;

flood flood_new(search *run);

/* Forgets the last flood. Distances are from the cell, or to the nearest goal. */
void flood_from(flood *water, cell source);
void flood_to_goals(flood *water);

/* The nearest cell that it has not yet given, whose distance and parent are now final. NO_CELL
 * when there is none, or the budget is used up. */
cell flood_next(flood *water);

#endif
