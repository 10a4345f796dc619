/* A new wall can only raise numbers, and mostly raises few. So a flood does not start afresh: it
 * drains the cells that have lost their last way down, and lets the water back in from their rim.
 *
 *     3   2   1         3   2   1         3   2   1
 *     2 | 1   0    >    . | 1   0    >    4 | 1   0
 */
#include "common/solvers/flood_map.h"

#include <string.h>

/* A flood is charged as if it were of the whole map, which a watched one has to walk. This decides
 * the step at which a mouse gives up, so it is part of the pinned behaviour. */
enum { CELLS_PER_EVENT = 2 };

enum { RENUMBERED = 1, PASSED = 2 }; /* in `marks` */

flood_map flood_map_blank(search *run) {
    const maze *grid = run->grid;
    flood_map map = {.run = run, .believed_open = search_table(run, 1)};
    map.distance = search_table(run, sizeof *map.distance);
    map.surprises = search_table(run, sizeof *map.surprises);
    map.queue = search_table(run, sizeof *map.queue);
    if (run->out) map.marks = memset(search_table(run, 1), 0, grid->cell_count);
    for (cell at = 0; at < grid->cell_count; at++) {
        map.believed_open[at] = (uint8_t)maze_inner_sides(grid, at);
        map.distance[at] = NO_ROUTE;
    }
    return map;
}

void flood_map_look_around(flood_map *map, cell at) {
    unsigned walls = map->believed_open[at] & ~search_exits(map->run, at);
    if (walls) map->surprises[map->surprise_count++] = at;
    while (walls) {
        direction side = take_direction(&walls);
        map->believed_open[at] &= ~(1 << side);
        map->believed_open[maze_neighbour(map->run->grid, at, side)] &= ~(1 << opposite(side));
    }
}

/* Lists in the queue those beyond `sides` that have a number and no way down, and takes the number
 * away. Returns the new length of the list. */
static inline uint32_t drain_beyond(flood_map *map, cell at, unsigned sides, uint32_t drained) {
    while (sides) {
        cell next = maze_neighbour(map->run->grid, at, take_direction(&sides));
        uint32_t distance = map->distance[next];
        if (distance == NO_ROUTE || distance == 0 || flood_map_downhill(map, next)) continue;
        map->distance[next] = NO_ROUTE;
        map->queue[drained++] = next;
    }
    return drained;
}

/* Returns how many cells it has listed in the queue. */
static uint32_t drain(flood_map *map) {
    uint32_t drained = 0;
    while (map->surprise_count) {
        cell at = map->surprises[--map->surprise_count];
        if (map->distance[at] != NO_ROUTE && !flood_map_downhill(map, at)) {
            map->distance[at] = NO_ROUTE;
            map->queue[drained++] = at;
        }
        drained = drain_beyond(map, at, maze_inner_sides(map->run->grid, at), drained);
    }
    for (uint32_t i = 0; i < drained; i++)
        drained = drain_beyond(map, map->queue[i], map->believed_open[map->queue[i]], drained);
    return drained;
}

/* The drained cells that touch a numbered one, each with the number that it would get from there.
 */
static void list_rim(const flood_map *map, uint32_t drained, heap *rim) {
    for (uint32_t i = 0; i < drained; i++) {
        cell at = map->queue[i];
        uint32_t least = NO_ROUTE;
        for (unsigned sides = map->believed_open[at]; sides;) {
            cell next = maze_neighbour(map->run->grid, at, take_direction(&sides));
            least = LESSER(least, map->distance[next]);
        }
        if (least != NO_ROUTE) heap_push(rim, rank_cell(least + 1, 0, at));
    }
}

/* A breadth-first search that each cell of the rim joins when its ring comes. Returns how many
 * cells it has numbered, and leaves them in the queue. */
static uint32_t refill(flood_map *map, heap *rim) {
    const maze *grid = map->run->grid;
    uint32_t *distance = map->distance, front = 0, back = 0;
    cell *queue = map->queue;
    for (uint32_t ring = 0; front < back || rim->count; ring++) {
        if (front == back) ring = (uint32_t)rim->items[0].key;
        while (rim->count && rim->items[0].key == ring) {
            cell at = ranked_cell(heap_pop(rim));
            if (distance[at] != NO_ROUTE) continue;
            distance[at] = ring;
            queue[back++] = at;
        }
        for (uint32_t ring_end = back; front < ring_end; front++) {
            for (unsigned sides = map->believed_open[queue[front]]; sides;) {
                cell next = maze_neighbour(grid, queue[front], take_direction(&sides));
                if (distance[next] != NO_ROUTE) continue;
                distance[next] = ring + 1;
                queue[back++] = next;
            }
        }
    }
    return back;
}

/* Only for the picture: reports the new numbers in the order of a flood from the goals. */
static void show_flood(flood_map *map, uint32_t renumbered) {
    search *run = map->run;
    const maze *grid = run->grid;
    for (uint32_t i = 0; i < renumbered; i++)
        map->marks[map->queue[i]] = RENUMBERED;
    uint32_t back = 0;
    for (; back < grid->goal_count; back++) {
        map->queue[back] = grid->goals[back];
        map->marks[grid->goals[back]] |= PASSED;
    }
    for (uint32_t front = 0; renumbered; front++) {
        cell at = map->queue[front];
        if (map->marks[at] & RENUMBERED) {
            renumbered--;
            cost h = map->distance[at] * COST_STRAIGHT;
            if (!search_over_budget(run)) search_report(run, OP_ESTIMATE, at, NO_CELL, NO_COST, h);
        }
        for (unsigned sides = map->believed_open[at]; sides;) {
            cell next = maze_neighbour(grid, at, take_direction(&sides));
            if (map->marks[next] & PASSED) continue;
            map->marks[next] |= PASSED;
            map->queue[back++] = next;
        }
    }
    memset(map->marks, 0, grid->cell_count);
}

void flood_map_flood(flood_map *map) {
    search *run = map->run;
    const maze *grid = run->grid;
    heap *rim = &search_open_list(run, 0)->others;
    bool is_dry = map->distance[grid->goals[0]] == NO_ROUTE;
    for (uint32_t i = 0; is_dry && i < grid->goal_count; i++)
        heap_push(rim, rank_cell(0, 0, grid->goals[i]));
    list_rim(map, drain(map), rim);
    uint32_t renumbered = refill(map, rim);
    if (run->out)
        show_flood(map, renumbered);
    else if (!search_over_budget(run))
        run->result.work = LESSER(run->result.work + renumbered, run->budget);
    run->result.work += grid->cell_count / CELLS_PER_EVENT;
}
