#include "common/maze/distances.h"

#include "common/base/fields.h"
#include "common/base/heap.h"
#include "common/base/memory.h"

#include <math.h>
#include <string.h>

/* A move costs the cell that it enters, so it matters which way the paths are walked. */
static cost *spread(const maze *grid, const cell *sources, uint32_t source_count, bool inwards) {
    cost *distance = xmalloc(grid->cell_count, sizeof *distance);
    memset(distance, 0xff, grid->cell_count * sizeof *distance);
    heap waiting = {0};
    for (uint32_t i = 0; i < source_count; i++) {
        distance[sources[i]] = 0;
        heap_push(&waiting, rank_cell(0, 0, sources[i]));
    }
    while (waiting.count) {
        ranked nearest = heap_pop(&waiting);
        cell at = ranked_cell(nearest);
        if (nearest.key > distance[at]) continue;
        for (unsigned ways = maze_exits(grid, at); ways;) {
            direction way = take_direction(&ways);
            cell next = maze_neighbour(grid, at, way);
            cost through = nearest.key + maze_entry_cost(grid, inwards ? at : next, way);
            if (through >= distance[next]) continue;
            distance[next] = through;
            heap_push(&waiting, rank_cell(through, 0, next));
        }
    }
    heap_free(&waiting);
    return distance;
}

cost *maze_distances_from_start(const maze *grid) {
    return spread(grid, &grid->start, 1, false);
}

cost *maze_distances_to_goals(const maze *grid) {
    return spread(grid, grid->goals, grid->goal_count, true);
}

json_t *cost_to_json(cost amount) {
    if (amount == COST_INFINITE) return json_null();
    return number_to_json(round(cost_to_double(amount) * 1e8) / 1e8);
}
