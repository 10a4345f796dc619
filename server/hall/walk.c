#include "server/hall/walk.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

static const char hex_digits[] = "0123456789abcdef";

cell walk_head(const walk *path, const maze *grid) {
    return path->moves ? path->entered[path->moves - 1] : grid->start;
}

static bool is_a_goal(const maze *grid, cell at) {
    for (uint32_t i = 0; i < grid->goal_count; i++)
        if (grid->goals[i] == at) return true;
    return false;
}

static bool move_to(walk *path, const maze *grid, cell to, problem *error) {
    uint32_t number = path->moves + 1;
    if (path->finished)
        return problem_set(error, PROBLEM_INVALID,
                           "move %u comes after the goal, where a walk ends", number);
    if (number > MAX_WALK_MOVES)
        return problem_set(error, PROBLEM_INVALID, "a walk may have at most %d moves",
                           MAX_WALK_MOVES);
    cell from = walk_head(path, grid);
    for (unsigned ways = maze_exits(grid, from); ways;) {
        direction way = take_direction(&ways);
        if (maze_neighbour(grid, from, way) != to) continue;
        GROW(path->entered, path->capacity, number);
        path->entered[path->moves++] = to;
        path->cost += maze_entry_cost(grid, to, way);
        path->finished = is_a_goal(grid, to);
        return true;
    }
    int way = maze_direction_to(grid, from, to);
    bool adjacent = way >= 0 && maze_directions(grid, grid->moves) >> way & 1;
    return problem_set(error, PROBLEM_INVALID, "move %u, from [%u, %u] to [%u, %u], %s", number,
                       maze_x(grid, from), maze_y(grid, from), maze_x(grid, to), maze_y(grid, to),
                       adjacent ? "goes through a wall" : "is not to a neighbour");
}

static bool take_move(walk *path, const maze *grid, uint32_t index, const json_t *place,
                      problem *error) {
    cell to = NO_CELL;
    if (!play_find_cell(grid, place, &to, error)) return false;
    if (index == path->moves) return move_to(path, grid, to, error);
    cell held = path->entered[index];
    return held == to || problem_set(error, PROBLEM_CONFLICT,
                                     "move %u went to [%u, %u], and cannot be taken back",
                                     index + 1, maze_x(grid, held), maze_y(grid, held));
}

bool walk_extend(walk *path, const maze *grid, uint32_t from, const json_t *cells, problem *error) {
    if (from > path->moves)
        return problem_set(error, PROBLEM_CONFLICT,
                           "this server has %u of your moves, not %u: send the walk again from %u",
                           path->moves, from, path->moves);
    walk before = *path;
    for (uint32_t i = 0; i < json_array_size(cells); i++) {
        if (take_move(path, grid, from + i, json_array_get(cells, i), error)) continue;
        path->moves = before.moves;
        path->cost = before.cost;
        path->finished = before.finished;
        return false;
    }
    return true;
}

char *walk_trail(const walk *path, const maze *grid) {
    size_t length = (grid->cell_count + 3) / 4;
    unsigned char *trail = xcalloc(length + 1, 1);
    trail[grid->start / 4] |= 1U << grid->start % 4;
    for (uint32_t i = 0; i < path->moves; i++)
        trail[path->entered[i] / 4] |= 1U << path->entered[i] % 4;
    for (size_t i = 0; i < length; i++)
        trail[i] = (unsigned char)hex_digits[trail[i]];
    return (char *)trail;
}

void trail_count(const char *trail, uint32_t *counts) {
    for (cell at = 0; at < MAX_WALK_CELLS && *trail; at += 4, trail++) {
        unsigned bits = (unsigned)(*trail <= '9' ? *trail - '0' : *trail - 'a' + 10);
        for (unsigned bit = 0; bit < 4; bit++)
            counts[at + bit] += bits >> bit & 1;
    }
}

void walk_free(walk *path) {
    free(path->entered);
    *path = (walk){0};
}
