#include "common/maze/distances.h"

#include "common/base/fields.h"
#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Dijkstra's search with buckets for a heap (Dial's). A bucket spans the cheapest move, so none of
 * its cells can improve another, and they may be taken in any order. The dearest move reaches 13
 * buckets on, so they are used again in a ring. */
enum { BUCKETS = 16 };

typedef struct {
    struct {
        cell *cells;
        size_t count, capacity;
    } buckets[BUCKETS];
    size_t count;
} bucket_ring;

static void ring_add(bucket_ring *ring, cell at, cost distance) {
    size_t i = distance / COST_STRAIGHT % BUCKETS;
    GROW(ring->buckets[i].cells, ring->buckets[i].capacity, ring->buckets[i].count + 1);
    ring->buckets[i].cells[ring->buckets[i].count++] = at;
    ring->count++;
}

/* A move costs the cell that it enters, so it matters which way the paths are walked. */
static void relax_around(const maze *grid, cell at, bool inwards, cost *distance,
                         bucket_ring *waiting) {
    for (unsigned ways = maze_exits(grid, at); ways;) {
        direction way = take_direction(&ways);
        cell next = maze_neighbour(grid, at, way);
        cost through = distance[at] + maze_entry_cost(grid, inwards ? at : next, way);
        if (through >= distance[next]) continue;
        distance[next] = through;
        ring_add(waiting, next, through);
    }
}

static cost *spread(const maze *grid, const cell *sources, uint32_t source_count, bool inwards) {
    cost *distance = xmalloc(grid->cell_count, sizeof *distance);
    memset(distance, 0xff, grid->cell_count * sizeof *distance);
    bucket_ring waiting = {0};
    for (uint32_t i = 0; i < source_count; i++) {
        distance[sources[i]] = 0;
        ring_add(&waiting, sources[i], 0);
    }
    for (cost round = 0; waiting.count; round++) {
        const cell *cells = waiting.buckets[round % BUCKETS].cells;
        size_t *count = &waiting.buckets[round % BUCKETS].count;
        for (size_t i = 0; i < *count; i++)
            if (distance[cells[i]] / COST_STRAIGHT == round)
                relax_around(grid, cells[i], inwards, distance, &waiting);
        waiting.count -= *count;
        *count = 0;
    }
    for (size_t i = 0; i < BUCKETS; i++)
        free(waiting.buckets[i].cells);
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
