/* Makes single mazes for an assignment. */
#include "common/grade/exam.h"

#include "common/base/memory.h"
#include "common/maze/distances.h"

#include <stdlib.h>
#include <string.h>

enum { CANDIDATES = 6 };

static void shut_in(maze *grid, cell at) {
    for (unsigned sides = maze_inner_sides(grid, at); sides;)
        maze_set_wall(grid, at, take_direction(&sides), true);
}

/* A program for thin walls may never look at the terrain. */
static void make_solid(const assignment *task, maze *grid, cell at) {
    if (task->thin_walls)
        shut_in(grid, at);
    else
        grid->terrain[at] = BLOCKED;
}

static maze *finished(const assignment *task, maze *grid, cell start, cell goal) {
    if (!task->thin_walls) grid->terrain[start] = grid->terrain[goal] = 1;
    grid->moves = task->moves;
    grid->start = start;
    maze_add_goal(grid, goal);
    problem never;
    maze_finish(grid, &never);
    return grid;
}

static lattice lattice_for(const tiling *shape, maze_order order) {
    if (shape != &circle_tiling) return (lattice){shape, order.width, order.height};
    uint32_t rings = 2, cells = ring_length(0) + ring_length(1);
    while (cells + ring_length(rings) <= order.width * order.height)
        cells += ring_length(rings++);
    return (lattice){shape, ring_length(rings - 1), rings};
}

static cell any_cell_but(const maze *grid, cell taken, dice *random) {
    for (;;) {
        cell at = dice_below(random, grid->cell_count);
        if (at != taken && !maze_is_absent(grid, at)) return at;
    }
}

static void scatter(const assignment *task, maze *grid, double walls, dice *random) {
    /* Slight costs make near ties, and steep ones long detours. */
    uint32_t dearest = dice_coin(random) ? 3 : MAX_TERRAIN;
    if (grid->shape == &triangle_tiling) walls /= 2; /* or no loop would be left */
    for (cell at = 0; at < grid->cell_count; at++) {
        if (maze_is_absent(grid, at)) continue;
        for (unsigned sides = maze_inner_sides(grid, at); sides;) {
            direction side = take_direction(&sides);
            if (maze_neighbour(grid, at, side) > at)
                maze_set_wall(grid, at, side, task->thin_walls && dice_chance(random, walls));
        }
        if (task->costs && dice_coin(random))
            grid->terrain[at] = (uint8_t)(2 + dice_below(random, dearest - 1));
        if (!task->thin_walls && dice_chance(random, 0.8 * walls)) grid->terrain[at] = BLOCKED;
    }
}

static void cut_off(const assignment *task, maze *grid, cell goal) {
    if (task->thin_walls) shut_in(grid, goal);
    for (unsigned sides = task->thin_walls ? 0 : maze_inner_sides(grid, goal); sides;)
        grid->terrain[maze_neighbour(grid, goal, take_direction(&sides))] = BLOCKED;
}

static maze *candidate(const assignment *task, maze_order order, dice *random) {
    maze *grid = maze_new_on(lattice_for(task->shape, order), NULL);
    scatter(task, grid, order.walls, random);
    cell start = any_cell_but(grid, NO_CELL, random), goal = any_cell_but(grid, start, random);
    if (order.has_no_path) cut_off(task, grid, goal);
    return finished(task, grid, start, goal);
}

/* How much a search has to do: the cells no further than the goal. 0 if it is not as ordered. */
static uint32_t merit(const maze *grid, maze_order order) {
    cost *distances = maze_distances_from_start(grid), to_goal = distances[grid->goals[0]];
    uint32_t nearer = 0;
    for (cell at = 0; at < grid->cell_count; at++)
        nearer += distances[at] != COST_INFINITE && distances[at] <= to_goal;
    free(distances);
    if (order.has_no_path != (to_goal == COST_INFINITE)) return 0;
    uint32_t direct =
        grid->shape->distance(maze_point(grid, grid->start), maze_point(grid, grid->goals[0]));
    return to_goal > direct * COST_STRAIGHT ? 2 * nearer : nearer;
}

maze *maze_to_order(const assignment *task, maze_order order, dice *random) {
    maze *best = NULL;
    uint32_t most = 0;
    for (unsigned tried = 0; tried < CANDIDATES || !best; tried++) {
        maze *grid = candidate(task, order, random);
        uint32_t worth = merit(grid, order);
        maze_release(worth > most ? best : grid);
        if (worth <= most) continue;
        best = grid;
        most = worth;
    }
    return best;
}

/* '#' outside the pattern. */
static char mark_at(const char *pattern, point size, unsigned turn, point at) {
    if (turn & 4) at = (point){at.y, at.x};
    if (at.x >= size.x || at.y >= size.y) return '#';
    uint32_t x = turn & 1 ? size.x - 1 - at.x : at.x, y = turn & 2 ? size.y - 1 - at.y : at.y;
    return pattern[y * (size.x + 1) + x];
}

maze *maze_of_pattern(const assignment *task, const char *pattern, unsigned turn,
                      unsigned margins) {
    point size = {(uint32_t)strcspn(pattern, " "), 0};
    size.y = ((uint32_t)strlen(pattern) + 1) / (size.x + 1);
    uint32_t left = margins >> WEST & 1, top = margins >> NORTH & 1;
    maze *grid = maze_new((turn & 4 ? size.y : size.x) + left + (margins >> EAST & 1),
                          (turn & 4 ? size.x : size.y) + top + (margins >> SOUTH & 1), false);
    cell start = 0, goal = 0;
    for (cell at = 0; at < grid->cell_count; at++) {
        char mark =
            mark_at(pattern, size, turn, (point){maze_x(grid, at) - left, maze_y(grid, at) - top});
        if (mark == '#') make_solid(task, grid, at);
        if (mark == 'S') start = at;
        if (mark == 'G') goal = at;
        if (mark >= '2' && mark <= '9' && task->costs) grid->terrain[at] = (uint8_t)(mark - '0');
    }
    return finished(task, grid, start, goal);
}

maze *maze_as_handed_out(const assignment *task, maze *grid) {
    if (!task->border) return maze_retain(grid);
    maze *framed = maze_new(grid->width + 2, grid->height + 2, false);
    memset(framed->terrain, BLOCKED, framed->cell_count);
    for (uint32_t y = 0; y < grid->height; y++)
        memcpy(&framed->terrain[maze_cell(framed, 1, y + 1)], &grid->terrain[maze_cell(grid, 0, y)],
               grid->width);
    point start = maze_point(grid, grid->start), goal = maze_point(grid, grid->goals[0]);
    return finished(task, framed, maze_cell(framed, start.x + 1, start.y + 1),
                    maze_cell(framed, goal.x + 1, goal.y + 1));
}
