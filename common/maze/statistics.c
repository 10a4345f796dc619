#include "common/maze/statistics.h"

#include "common/base/memory.h"
#include "common/maze/distances.h"
#include "common/maze/regions.h"

#include <stdlib.h>

/* Walks back from a reachable cell along a best path. */
static uint32_t moves_from_start(const maze *grid, const cost *distance, cell at) {
    uint32_t moves = 0;
    for (; at != grid->start; moves++) {
        for (unsigned ways = maze_exits(grid, at); ways;) {
            direction way = take_direction(&ways);
            cell before = maze_neighbour(grid, at, way);
            if (distance[before] + maze_entry_cost(grid, at, way) != distance[at]) continue;
            at = before;
            break;
        }
    }
    return moves;
}

static void add_shape(const maze *grid, json_t *figures) {
    json_int_t dead_ends = 0, junctions = 0, passage_ends = 0;
    for (cell at = 0; at < grid->cell_count; at++) {
        int sides = __builtin_popcount(grid->exits[at] & grid->sides);
        dead_ends += sides == 1;
        junctions += sides >= 3;
        passage_ends += sides;
    }
    /* A forest has one passage fewer than cells in each region; every further one makes a loop. */
    json_int_t loops = passage_ends / 2 - grid->open_count + maze_region_count(grid);
    json_object_set_new(figures, "dead_ends", json_integer(dead_ends));
    json_object_set_new(figures, "junctions", json_integer(junctions));
    json_object_set_new(figures, "loops", json_integer(loops));
}

json_t *maze_statistics(const maze *grid) {
    cost *distance = maze_distances_from_start(grid);
    cell farthest = grid->start, goal = grid->goals[0];
    json_int_t reachable = 0;
    for (cell at = 0; at < grid->cell_count; at++) {
        if (distance[at] == COST_INFINITE) continue;
        reachable++;
        if (distance[at] > distance[farthest]) farthest = at;
    }
    for (uint32_t i = 1; i < grid->goal_count; i++)
        if (distance[grid->goals[i]] < distance[goal]) goal = grid->goals[i];
    bool solvable = distance[goal] != COST_INFINITE;
    json_t *figures =
        json_pack("{sI sI so so s{so so}}", "open_cells", (json_int_t)grid->open_count,
                  "reachable_cells", reachable, "solution_length",
                  solvable ? json_integer(moves_from_start(grid, distance, goal)) : json_null(),
                  "solution_cost", cost_to_json(distance[goal]), "farthest", "at",
                  cell_to_json(grid, farthest), "distance", cost_to_json(distance[farthest]));
    free(distance);
    add_shape(grid, figures);
    return figures;
}
