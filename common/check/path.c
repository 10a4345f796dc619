/* Judges the path that a program returned: can it be walked, and is it short enough? */
#include "common/check/judge.h"

#include "common/base/memory.h"

#include <stdlib.h>

static finding at_index(finding found, uint32_t index) {
    found.path_index = index;
    found.progress = index;
    return found;
}

static finding judge_move(const maze *grid, spot from, spot to, uint32_t index) {
    cell a = cell_at(grid, from), b = cell_at(grid, to);
    mistake what = move_mistake(grid, a, b);
    if (!what) return (finding){0};
    finding found = finding_of(what == MISTAKE_NOT_REACHED ? MISTAKE_BROKEN_PATH : what, NO_STEP,
                               "The path goes from (%d,%d) to (%d,%d) at index %u, but %s.",
                               XY(from), XY(to), index, move_mistake_reason(grid, a, b));
    if (a == b)
        found = finding_of(MISTAKE_BROKEN_PATH, NO_STEP,
                           "The path lists (%d,%d) twice in a row, at index %u.", XY(to), index);
    return at_index(with_cell(with_cell(found, to), from), index);
}

static finding judge_moves(const maze *grid, const search_log *log) {
    for (uint32_t i = 0; i < log->path_length; i++) {
        spot at = log->path[i];
        cell here = cell_at(grid, at);
        if (here == NO_CELL)
            return at_index(finding_of(MISTAKE_OUTSIDE_MAZE, NO_STEP,
                                       "The path has (%d,%d) at index %u, outside the maze: x runs "
                                       "from 0 to %u and y from 0 to %u.",
                                       XY(at), i, grid->width - 1, grid->height - 1),
                            i);
        if (i && move_mistake(grid, cell_at(grid, log->path[i - 1]), here))
            return judge_move(grid, log->path[i - 1], at, i);
    }
    return (finding){0};
}

static bool begins_well(const maze *grid, spot at) {
    cell first = cell_at(grid, at);
    return first == grid->start || (first != NO_CELL && !move_mistake(grid, grid->start, first));
}

static bool ends_well(const maze *grid, const goal_tree *goals, spot at) {
    return cell_at(grid, at) != NO_CELL && goal_tree_has(goals, at);
}

static finding judge_walk(const maze *grid, const goal_tree *goals, const search_log *log,
                          bool backwards) {
    uint32_t end = log->path_length - 1;
    spot first = log->path[0], last = log->path[end], start = spot_of(grid, grid->start);
    if (!backwards && !begins_well(grid, first)) {
        finding found = finding_of(MISTAKE_BROKEN_PATH, NO_STEP,
                                   "The path begins at (%d,%d), but the start is (%d,%d).",
                                   XY(first), XY(start));
        return at_index(with_cell(with_cell(found, first), start), 0);
    }
    finding found = judge_moves(grid, log);
    if (found.mistake || backwards || ends_well(grid, goals, last)) return found;
    spot goal = spot_of(grid, grid->goals[0]);
    found = finding_of(
        MISTAKE_BROKEN_PATH, NO_STEP, "The path ends at (%d,%d), but %s (%d,%d).", XY(last),
        grid->goal_count > 1 ? "it must end at a goal, such as" : "the goal is", XY(goal));
    return at_index(with_cell(with_cell(found, last), goal), end);
}

walked_path walk_path(const maze *grid, const goal_tree *goals, const search_log *log) {
    uint32_t end = log->path_length - 1;
    spot first = log->path[0], last = log->path[end];
    walked_path path = {0};
    path.was_backwards = ends_well(grid, goals, first) && begins_well(grid, last) &&
                         !(begins_well(grid, first) && ends_well(grid, goals, last));
    path.found = judge_walk(grid, goals, log, path.was_backwards);
    if (path.found.mistake) return path;
    path.lacked_start = cell_at(grid, path.was_backwards ? last : first) != grid->start;
    path.cells = xmalloc(log->path_length + 1, sizeof *path.cells);
    if (path.lacked_start) path.cells[path.length++] = grid->start;
    for (uint32_t i = 0; i <= end; i++)
        path.cells[path.length++] = cell_at(grid, log->path[path.was_backwards ? end - i : i]);
    for (uint32_t i = 1; i < path.length; i++) {
        direction way = (direction)maze_direction_to(grid, path.cells[i - 1], path.cells[i]);
        path.cost += maze_entry_cost(grid, path.cells[i], way);
    }
    return path;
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

static finding judge_move_count(const maze *grid, const walked_path *path) {
    uint32_t *moves = moves_to_goals(grid);
    uint32_t taken = path->length - 1, fewest = moves[grid->start] - 1, i = 1;
    while (i < taken && moves[path->cells[i]] + 1 == moves[path->cells[i - 1]])
        i++;
    free(moves);
    if (taken == fewest) return (finding){0};
    spot astray = spot_of(grid, path->cells[i]), before = spot_of(grid, path->cells[i - 1]);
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
    spot astray = spot_of(grid, path->cells[i]), before = spot_of(grid, path->cells[i - 1]);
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
    if (given->log->kind == SEARCH_BFS) return judge_move_count(given->grid, path);
    return minimises_cost(given->log->kind) ? judge_cost(given, path) : (finding){0};
}
