/* Braiding: a dead end that is opened into a neighbour becomes part of a loop. */
#include "common/generators/features.h"

#include <math.h>

static bool is_dead_end(const maze *grid, cell at) {
    unsigned sides = maze_open_sides(grid, at);
    return sides && !(sides & (sides - 1));
}

/* A thin wall with an open cell behind it, or a blocked cell that leads on to another. */
static bool can_open(const maze *grid, cell at, direction side) {
    cell next = maze_neighbour(grid, at, side);
    if (grid->terrain[next] != BLOCKED) return true;
    for (unsigned on = ~grid->walls[next] & grid->sides & ~(1U << opposite(side)); on;)
        if (grid->terrain[maze_neighbour(grid, next, take_direction(&on))] != BLOCKED) return true;
    return false;
}

static unsigned sides_that_can_open(const maze *grid, cell at) {
    unsigned choices = 0;
    for (unsigned closed = maze_inner_sides(grid, at) & ~maze_open_sides(grid, at); closed;) {
        direction side = take_direction(&closed);
        if (can_open(grid, at, side)) choices |= 1U << side;
    }
    return choices;
}

/* Returns how many dead ends that removes: the opening may lead into others. */
static uint32_t open_dead_end(builder *build, cell at, direction side) {
    const maze *grid = build->grid;
    cell next = maze_neighbour(grid, at, side);
    uint32_t removed = 1 + is_dead_end(grid, next);
    if (grid->terrain[next] == BLOCKED) {
        for (unsigned on = ~grid->walls[next] & grid->sides & ~(1U << opposite(side)); on;)
            removed += is_dead_end(grid, maze_neighbour(grid, next, take_direction(&on)));
        build_terrain(build, next, 1);
    }
    if (grid->walls[at] >> side & 1) build_passage(build, at, side);
    end_step(build);
    return removed;
}

void add_loops(builder *build, double share) {
    const maze *grid = build->grid;
    cell *dead_ends = xmalloc(grid->cell_count, sizeof *dead_ends);
    uint32_t count = 0;
    for (cell at = 0; at < grid->cell_count; at++)
        if (is_dead_end(grid, at)) dead_ends[count++] = at;

    uint32_t wanted = (uint32_t)ceil(share * count), opened = 0;
    for (uint32_t i = 0; i < count && opened < wanted; i++) {
        cell at = dice_deal(&build->random, dead_ends, i, count);
        unsigned choices = is_dead_end(grid, at) ? sides_that_can_open(grid, at) : 0;
        if (choices) opened += open_dead_end(build, at, random_side(build, choices));
    }
    free(dead_ends);
    if (build->maker && build->maker->add_loops) build->maker->add_loops(build, share);
}
