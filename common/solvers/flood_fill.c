/* The micromouse flood fill. The mouse knows the walls of the cells that it has stood in, and takes
 * every other passage to be open. */
#include "common/solvers/search.h"

#include <string.h>

#define NO_ROUTE UINT32_MAX

/* Flooding is much quicker than an event, so this many cells count as one. */
enum { CELLS_PER_EVENT = 2 };

typedef struct {
    uint8_t *believed_open; /* per cell, sides */
    uint32_t *distance, *shown;
    cell *queue;
} mouse_map;

static void look_around(const search *run, mouse_map *map, cell at) {
    for (unsigned walls = map->believed_open[at] & ~search_exits(run, at); walls;) {
        direction side = take_direction(&walls);
        map->believed_open[at] &= ~(1 << side);
        map->believed_open[maze_neighbour(run->grid, at, side)] &= ~(1 << opposite(side));
    }
}

static void flood(search *run, mouse_map *map) {
    const maze *grid = run->grid;
    memset(map->distance, 0xff, grid->cell_count * sizeof *map->distance);
    uint32_t back = 0;
    for (; back < grid->goal_count; back++) {
        map->queue[back] = grid->goals[back];
        map->distance[grid->goals[back]] = 0;
    }
    for (uint32_t front = 0; front < back; front++) {
        cell at = map->queue[front];
        if (map->shown[at] != map->distance[at] && !search_over_budget(run))
            search_report(run, OP_ESTIMATE, at, NO_CELL, NO_COST,
                          map->distance[at] * COST_STRAIGHT);
        map->shown[at] = map->distance[at];
        for (unsigned sides = map->believed_open[at]; sides;) {
            cell next = maze_neighbour(grid, at, take_direction(&sides));
            if (map->distance[next] != NO_ROUTE) continue;
            map->distance[next] = map->distance[at] + 1;
            map->queue[back++] = next;
        }
    }
    run->result.work += grid->cell_count / CELLS_PER_EVENT;
}

static unsigned downhill_sides(const search *run, const mouse_map *map, cell at) {
    unsigned downhill = 0;
    for (unsigned sides = map->believed_open[at]; sides;) {
        direction side = take_direction(&sides);
        if (map->distance[maze_neighbour(run->grid, at, side)] < map->distance[at])
            downhill |= 1U << side;
    }
    return downhill;
}

static mouse_map blank_map(search *run) {
    const maze *grid = run->grid;
    mouse_map map = {.believed_open = search_table(run, 1)};
    map.distance = search_table(run, sizeof *map.distance);
    map.shown = search_table(run, sizeof *map.shown);
    map.queue = search_table(run, sizeof *map.queue);
    for (cell at = 0; at < grid->cell_count; at++) {
        map.believed_open[at] = (uint8_t)maze_inner_sides(grid, at);
        map.shown[at] = NO_ROUTE;
    }
    return map;
}

static solve_status solve(search *run) {
    mouse_map map = blank_map(run);
    cell at = run->grid->start;
    direction facing = NORTH;
    search_expand(run, at, NO_COST, NO_COST);
    flood(run, &map);
    while (!is_goal(run, at)) {
        if (search_over_budget(run)) return search_out_of_budget(run);
        look_around(run, &map, at);
        unsigned choices = downhill_sides(run, &map, at);
        if (!choices) {
            flood(run, &map);
            /* Even with every unseen passage open there is no way. */
            if (map.distance[at] == NO_ROUTE) return SOLVE_UNREACHABLE;
            continue;
        }
        if (!(choices >> facing & 1)) facing = take_direction(&choices);
        at = search_walk(run, at, facing);
    }
    return search_found(run, at);
}

const solver flood_fill_solver = {
    .name = "flood-fill",
    .title = "Flood fill (micromouse)",
    .summary =
        "A robot that starts out knowing no walls. It numbers every cell with its distance to the "
        "goal as if unseen walls were not there, drives downhill, and numbers them again whenever "
        "a wall that it finds leaves no way down. This is its first, exploring run.",
    .pseudocode = "number each cell with its distance to the goal, by the walls seen @estimate\n"
                  "look at the walls of this cell\n"
                  "if no open neighbour has a lower number, number them again\n"
                  "drive to a lower neighbour, straight on if possible @expand\n"
                  "at a goal, the path is the drive without its detours @path",
    .solve = solve,
    .promise = PROMISES_NOTHING,
    .learns_walls = true,
};
