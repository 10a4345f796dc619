/* What all parts of the judge use to find and word a mistake. */
#include "common/check/judge.h"

#include "common/maze/distances.h"

#include <stdarg.h>
#include <stdio.h>

finding finding_of(mistake what, uint32_t step, const char *format, ...) {
    finding found = {.mistake = what, .step = step, .path_index = NO_STEP};
    int used = 0;
    if (step != NO_STEP) {
        found.progress = step;
        used = snprintf(found.detail, sizeof found.detail, "Step %u ", step);
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(found.detail + used, sizeof found.detail - (size_t)used, format, arguments);
    va_end(arguments);
    return found;
}

finding with_cell(finding found, spot at) {
    found.cells[found.cell_count++] = at;
    return found;
}

numeral numeral_of(double amount) {
    numeral shown;
    snprintf(shown.text, sizeof shown.text, "%.12g", round(amount * 1000) / 1000 + 0.0);
    return shown;
}

cost true_distance(trial *given, cell from) {
    if (!given->to_goal) given->to_goal = maze_distances_to_goals(given->grid);
    return given->to_goal[from];
}

mistake move_mistake(const maze *grid, cell from, cell to) {
    if (grid->terrain[to] == BLOCKED) return MISTAKE_THROUGH_WALL;
    int way = maze_direction_to(grid, from, to);
    if (way < 0 || !(maze_directions(grid, grid->moves) >> way & 1)) return MISTAKE_NOT_REACHED;
    if (maze_exits(grid, from) >> way & 1) return MISTAKE_NONE;
    return maze_is_diagonal(grid, way) ? MISTAKE_CUT_CORNER : MISTAKE_THROUGH_WALL;
}

const char *move_mistake_reason(const maze *grid, cell from, cell to) {
    mistake what = move_mistake(grid, from, to);
    if (grid->terrain[to] == BLOCKED) return "that cell is blocked";
    if (what == MISTAKE_THROUGH_WALL) return "there is a wall between them";
    if (what == MISTAKE_CUT_CORNER)
        return "that cuts a corner: a diagonal move needs both ways round the corner to be open";
    if (maze_direction_to(grid, from, to) < 0) return "they are not neighbours";
    return "that is a diagonal, and this maze has 4 moves (set moves to 8 to allow it)";
}
