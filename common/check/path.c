/* Judges the path that a program returned: can it be walked, and is it short enough? */
#include "common/check/judge.h"

#include "common/base/memory.h"

#include <stdlib.h>

static finding at_index(finding found, uint32_t index) {
    found.path_index = index;
    return found;
}

typedef struct {
    const trial *given;
    walked_path path;
    uint32_t capacity;
} walker;

static void step_to(walker *walk, cell at) {
    GROW(walk->path.cells, walk->capacity, walk->path.length + 1);
    walk->path.cells[walk->path.length++] = at;
}

static finding bad_move(const trial *given, cell a, cell b, uint32_t index) {
    spot from = spot_of(given, a), to = spot_of(given, b);
    mistake what = move_mistake(given->grid, a, b);
    finding found = finding_of(what == MISTAKE_NOT_REACHED ? MISTAKE_BROKEN_PATH : what, NO_STEP,
                               "The path goes from (%d,%d) to (%d,%d) at index %u, but %s.",
                               XY(from), XY(to), index, move_mistake_reason(given->grid, a, b));
    if (a == b)
        found = finding_of(MISTAKE_BROKEN_PATH, NO_STEP,
                           "The path lists (%d,%d) twice in a row, at index %u.", XY(to), index);
    return at_index(with_cell(with_cell(found, to), from), index);
}

/* The next cell of a straight run, or `to` itself if the two are not in line. */
static cell towards(const maze *grid, cell from, cell to) {
    int32_t dx = (int32_t)(maze_x(grid, to) - maze_x(grid, from));
    int32_t dy = (int32_t)(maze_y(grid, to) - maze_y(grid, from));
    bool in_line = !dx || !dy || (grid->moves == 8 && abs(dx) == abs(dy));
    if (!in_line || !maze_is_square(grid)) return to;
    return (cell)((int32_t)from + (dx > 0) - (dx < 0) +
                  ((dy > 0) - (dy < 0)) * (int32_t)grid->width);
}

/* A path may list only the ends of its straight runs, until it is longer than any sensible one. */
static bool walk_to(walker *walk, cell to, uint32_t index) {
    const maze *grid = walk->given->grid;
    for (cell from = walk->path.cells[walk->path.length - 1];;) {
        cell next = walk->path.length < 2 * grid->cell_count ? towards(grid, from, to) : to;
        if (move_mistake(grid, from, next)) {
            walk->path.found = bad_move(walk->given, from, next, index);
            return false;
        }
        step_to(walk, next);
        if (next == to) return true;
        walk->path.had_waypoints = true;
        from = next;
    }
}

/* Returns how many of the listed cells can be walked. */
static uint32_t walk_moves(walker *walk, const spot *listed, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        cell here = cell_at(walk->given, listed[i]);
        if (here == NO_CELL) {
            walk->path.found =
                at_index(finding_of(MISTAKE_OUTSIDE_MAZE, NO_STEP,
                                    "The path has (%d,%d) at index %u, outside the maze: %s.",
                                    XY(listed[i]), i, bounds_in_words(walk->given).text),
                         i);
            return i;
        }
        if (!i) step_to(walk, here);
        if (i && !walk_to(walk, here, i)) return i;
    }
    return count;
}

static bool begins_well(const trial *given, spot at) {
    const maze *grid = given->grid;
    cell first = cell_at(given, at);
    return first == grid->start || (first != NO_CELL && !move_mistake(grid, grid->start, first));
}

static bool ends_well(const trial *given, spot at) {
    return cell_at(given, at) != NO_CELL && goal_tree_has(&given->goals, cell_at(given, at));
}

static finding wrong_beginning(const trial *given, spot first) {
    spot start = spot_of(given, given->grid->start);
    finding found =
        finding_of(MISTAKE_BROKEN_PATH, NO_STEP,
                   "The path begins at (%d,%d), but the start is (%d,%d).", XY(first), XY(start));
    return at_index(with_cell(with_cell(found, first), start), 0);
}

static finding wrong_ending(const trial *given, spot last, uint32_t index) {
    spot goal = spot_of(given, given->grid->goals[0]);
    finding found = finding_of(
        MISTAKE_BROKEN_PATH, NO_STEP, "The path ends at (%d,%d), but %s (%d,%d).", XY(last),
        given->grid->goal_count > 1 ? "it must end at a goal, such as" : "the goal is", XY(goal));
    return at_index(with_cell(with_cell(found, last), goal), index);
}

static void reverse(walked_path *path) {
    for (uint32_t low = 0, high = path->length - 1; low < high; low++, high--) {
        cell kept = path->cells[low];
        path->cells[low] = path->cells[high];
        path->cells[high] = kept;
    }
}

/* Makes it run from the start itself, and adds up its cost. */
static void complete(walker *walk) {
    const maze *grid = walk->given->grid;
    walked_path *path = &walk->path;
    if (!path->was_backwards) reverse(path);
    path->lacked_start = path->cells[path->length - 1] != grid->start;
    if (path->lacked_start) step_to(walk, grid->start);
    reverse(path);
    for (uint32_t i = 1; i < path->length; i++) {
        direction way = (direction)maze_direction_to(grid, path->cells[i - 1], path->cells[i]);
        path->cost += maze_entry_cost(grid, path->cells[i], way);
    }
}

walked_path walk_path(const trial *given, const spot *listed, uint32_t count) {
    spot first = listed[0], last = listed[count - 1];
    bool begins = begins_well(given, first), ends = ends_well(given, last);
    bool backwards = !(begins && ends) && ends_well(given, first) && begins_well(given, last);
    walker walk = {.given = given, .path.was_backwards = backwards};
    uint32_t walkable = walk_moves(&walk, listed, count);
    finding found = walk.path.found;
    if (!backwards && !begins) found = wrong_beginning(given, first);
    if (!backwards && !ends && !found.mistake) found = wrong_ending(given, last, count - 1);
    if (!found.mistake && walk.path.cells) {
        complete(&walk);
        return walk.path;
    }
    free(walk.path.cells);
    /* Either end is as good a sign as the other that the cells are read rightly. */
    found.progress = backwards ? walkable + 2 : begins || ends ? walkable + begins + ends : 0;
    return (walked_path){.found = found};
}

/* Per cell, one more than the fewest moves to a goal, or 0. */
static uint32_t *moves_to_goals(const maze *grid) {
    uint32_t *moves = xcalloc(grid->cell_count, sizeof *moves), count = 0;
    cell *queue = xmalloc(grid->cell_count, sizeof *queue);
    for (uint32_t i = 0; i < grid->goal_count; i++)
        moves[queue[count++] = grid->goals[i]] = 1;
    for (uint32_t i = 0; i < count && !moves[grid->start]; i++) {
        for (unsigned ways = maze_exits(grid, queue[i]); ways;) {
            cell next = maze_neighbour(grid, queue[i], take_direction(&ways));
            if (!moves[next]) moves[queue[count++] = next] = moves[queue[i]] + 1;
        }
    }
    free(queue);
    return moves;
}

static finding judge_move_count(const trial *given, const walked_path *path) {
    const maze *grid = given->grid;
    uint32_t *moves = moves_to_goals(grid);
    uint32_t taken = path->length - 1, fewest = moves[grid->start] - 1, i = 1;
    while (i < taken && moves[path->cells[i]] + 1 == moves[path->cells[i - 1]])
        i++;
    free(moves);
    if (taken == fewest) return (finding){0};
    spot astray = spot_of(given, path->cells[i]), before = spot_of(given, path->cells[i - 1]);
    finding found = finding_of(MISTAKE_PATH_TOO_LONG, NO_STEP,
                               "The path takes %u moves, %u more than the shortest, which takes "
                               "%u. It first goes astray from (%d,%d) to (%d,%d).",
                               taken, taken - fewest, fewest, XY(before), XY(astray));
    return with_cell(with_cell(found, astray), before);
}

static bool keeps_to_a_best_path(trial *given, cell from, cell to) {
    direction way = (direction)maze_direction_to(given->grid, from, to);
    return true_distance(given, from) ==
           maze_entry_cost(given->grid, to, way) + true_distance(given, to);
}

static finding judge_cost(trial *given, const walked_path *path) {
    const maze *grid = given->grid;
    double paid = cost_to_double(path->cost), weight = GREATER(1, given->log->weight);
    double best = cost_to_double(true_distance(given, grid->start));
    if (paid <= best * weight + 1e-6) return (finding){0};
    uint32_t i = 1;
    while (i + 1 < path->length && keeps_to_a_best_path(given, path->cells[i - 1], path->cells[i]))
        i++;
    spot astray = spot_of(given, path->cells[i]), before = spot_of(given, path->cells[i - 1]);
    finding found = finding_of(MISTAKE_PATH_TOO_LONG, NO_STEP,
                               "The path costs %s, %s more than the best, which costs %s%s. It "
                               "first goes astray from (%d,%d) to (%d,%d).",
                               SHOWN(paid), SHOWN(paid - best), SHOWN(best),
                               weight > 1 ? ", and that is more than the weight allows" : "",
                               XY(before), XY(astray));
    return with_cell(with_cell(found, astray), before);
}

finding judge_length(trial *given, const walked_path *path) {
    if (path->length == 1) return (finding){0};
    if (given->log->kind == SEARCH_BFS) return judge_move_count(given, path);
    return minimises_cost(given->log->kind) ? judge_cost(given, path) : (finding){0};
}
