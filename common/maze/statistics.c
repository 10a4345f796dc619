#include "common/maze/statistics.h"

#include "common/base/memory.h"
#include "common/maze/distances.h"
#include "common/maze/regions.h"

#include <stdlib.h>

/* Walks back from a reachable cell along a best path, and lists its cells from that end. */
static uint32_t trace_back(const maze *grid, const cost *distance, cell at, cell *path) {
    uint32_t moves = 0;
    for (path[0] = at; at != grid->start; path[++moves] = at) {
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

/* A wrong turning counts once for each doubling of the cells behind it. */
static uint32_t weigh_wrong_turnings(const maze *grid, cell *path, uint32_t moves) {
    bool *reached = xcalloc(grid->cell_count, sizeof *reached);
    uint32_t weight = 0;
    for (uint32_t i = 0; i <= moves; i++)
        reached[path[i]] = true;
    for (uint32_t i = 1; i <= moves; i++) {
        for (unsigned sides = grid->exits[path[i]] & grid->sides; sides;) {
            cell next = maze_neighbour(grid, path[i], take_direction(&sides));
            if (reached[next]) continue;
            weight +=
                32 - (uint32_t)__builtin_clz(maze_flood(grid, next, reached, path + moves + 1));
        }
    }
    free(reached);
    return weight;
}

static cell nearest_goal(const maze *grid, const cost *distance) {
    cell goal = grid->goals[0];
    for (uint32_t i = 1; i < grid->goal_count; i++)
        if (distance[grid->goals[i]] < distance[goal]) goal = grid->goals[i];
    return goal;
}

static challenge challenge_from(const maze *grid, const cost *distance) {
    cell goal = nearest_goal(grid, distance);
    if (distance[goal] == COST_INFINITE) return (challenge){0};
    cell *path = xmalloc(grid->cell_count, sizeof *path);
    uint32_t moves = trace_back(grid, distance, goal, path);
    challenge found = {true, moves, moves + weigh_wrong_turnings(grid, path, moves)};
    free(path);
    return found;
}

challenge maze_challenge(const maze *grid) {
    cost *distance = maze_distances_from_start(grid);
    challenge found = challenge_from(grid, distance);
    free(distance);
    return found;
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
    cell farthest = grid->start, goal = nearest_goal(grid, distance);
    json_int_t reachable = 0;
    for (cell at = 0; at < grid->cell_count; at++) {
        if (distance[at] == COST_INFINITE) continue;
        reachable++;
        if (distance[at] > distance[farthest]) farthest = at;
    }
    challenge task = challenge_from(grid, distance);
    json_t *figures = json_pack(
        "{sI sI so so so s{so so}}", "open_cells", (json_int_t)grid->open_count, "reachable_cells",
        reachable, "solution_length", task.solvable ? json_integer(task.moves) : json_null(),
        "difficulty", task.solvable ? json_integer(task.difficulty) : json_null(), "solution_cost",
        cost_to_json(distance[goal]), "farthest", "at", cell_to_json(grid, farthest), "distance",
        cost_to_json(distance[farthest]));
    free(distance);
    add_shape(grid, figures);
    return figures;
}
