/* Moving AI scenario files: queries on one map, each with its optimal length. Any thread. */
#ifndef COMMON_FORMATS_SCENARIO_H
#define COMMON_FORMATS_SCENARIO_H

#include "common/maze/ends.h"

/* Published lengths have as few as two decimals. */
#define SCENARIO_TOLERANCE 0.0051

typedef struct {
    uint32_t line, bucket;
    uint32_t map_width, map_height; /* 0 in the old form, which has none */
    point start, goal;
    double length;
} scenario_row;

typedef struct {
    scenario_row *rows;
    size_t count;
} scenario;

/* Fails on a broken row, or if there is none. Call scenario_free either way. */
bool scenario_read(const void *bytes, size_t size, scenario *out, problem *error);
void scenario_free(scenario *queries);

/* The map with a row's start and goal, which the caller releases; it shares the map's cells.
 * Fails if the row is for a map of another size, or an end is outside it or blocked. Published
 * files have such rows, so report the row and go on. */
maze *scenario_row_maze(const scenario_row *row, maze *map, problem *error);

/* Whether a cost is the row's length, to within the tolerance. */
bool scenario_row_matches(const scenario_row *row, cost found);

#endif
