/* Cuts bands of rows and columns out of the maze, wide ones first, and keeps each cut after which
 * the program still fails. Where that leaves it large, small mazes are tried at random. */
#include "common/grade/shrink.h"

#include "common/base/memory.h"

typedef struct {
    bool of_rows;
    uint32_t first, count;
} band;

/* Where a cell goes when the band is cut out; one inside it goes to its edge. */
static point after_cut(point at, band cut) {
    uint32_t *along = cut.of_rows ? &at.y : &at.x;
    if (*along >= cut.first + cut.count)
        *along -= cut.count;
    else if (*along >= cut.first)
        *along = cut.first - (cut.first > 0);
    return at;
}

static cell end_after_cut(const maze *grid, const maze *smaller, cell end, band cut) {
    point at = after_cut(maze_point(grid, end), cut);
    return maze_cell(smaller, at.x, at.y);
}

/* NULL if that leaves no maze. */
static maze *without(const assignment *task, const maze *grid, band cut) {
    maze *smaller = maze_new(grid->width - (cut.of_rows ? 0 : cut.count),
                             grid->height - (cut.of_rows ? cut.count : 0), false);
    for (cell at = 0; at < smaller->cell_count; at++) {
        point was = maze_point(smaller, at);
        uint32_t *along = cut.of_rows ? &was.y : &was.x;
        if (*along >= cut.first) *along += cut.count;
        cell source = maze_cell(grid, was.x, was.y);
        smaller->terrain[at] = grid->terrain[source];
        for (direction side = EAST; side <= SOUTH; side++)
            maze_set_wall(smaller, at, side, grid->walls[source] >> side & 1);
    }
    cell start = end_after_cut(grid, smaller, grid->start, cut);
    cell goal = end_after_cut(grid, smaller, grid->goals[0], cut);
    if (!task->thin_walls) smaller->terrain[start] = smaller->terrain[goal] = 1;
    smaller->moves = grid->moves;
    smaller->start = start;
    maze_add_goal(smaller, goal);
    problem unused;
    if (start != goal && maze_finish(smaller, &unused)) return smaller;
    maze_release(smaller);
    return NULL;
}

/* Takes `other`, which may be NULL. */
static bool try_instead(shrinker *how, maze **grid, maze *other) {
    bool fails = other && how->fails(how->context, other);
    maze_release(fails ? *grid : other);
    if (fails) *grid = other;
    return fails;
}

static bool cut_bands(shrinker *how, maze **grid, bool of_rows, uint32_t count) {
    bool has_shrunk = false;
    /* From the far end, so that a cut does not move the bands still to try. */
    for (uint32_t end = of_rows ? (*grid)->height : (*grid)->width; end >= count; end -= count) {
        if ((of_rows ? (*grid)->height : (*grid)->width) <= count || !how->may_go_on(how->context))
            break;
        has_shrunk |=
            try_instead(how, grid, without(how->task, *grid, (band){of_rows, end - count, count}));
    }
    return has_shrunk;
}

static void cut_down(shrinker *how, maze **grid) {
    if (!maze_is_square(*grid)) return;
    for (uint32_t count = GREATER(GREATER((*grid)->width, (*grid)->height) / 3, 1); count;) {
        bool has_shrunk = cut_bands(how, grid, false, count);
        has_shrunk |= cut_bands(how, grid, true, count);
        if (count > 1 || !has_shrunk) count /= 2;
    }
}

static void level_costs(shrinker *how, maze **grid) {
    if (!(*grid)->has_costs || !how->may_go_on(how->context)) return;
    maze *level = maze_copy(*grid);
    for (cell at = 0; at < level->cell_count; at++)
        level->terrain[at] = level->terrain[at] != BLOCKED;
    problem never;
    maze_finish(level, &never);
    try_instead(how, grid, level);
}

void shrink(shrinker *how, maze *failed) {
    maze *grid = maze_retain(failed);
    level_costs(how, &grid);
    cut_down(how, &grid);
    while (grid->present_count > SMALL_MAZE_CELLS && how->may_go_on(how->context)) {
        bool is_wide = dice_coin(&how->random);
        maze_order order = {5 + is_wide, 6 - is_wide, 0.2, dice_coin(&how->random)};
        if (try_instead(how, &grid, maze_to_order(how->task, order, &how->random)))
            cut_down(how, &grid);
    }
    maze_release(grid);
}
