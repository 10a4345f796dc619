#include "common/formats/marks.h"

#include <ctype.h>

mark mark_of_letter(char letter) {
    int upper = toupper((unsigned char)letter);
    if (upper == 'A' || upper == 'S') return MARK_START;
    return upper == 'B' || upper == 'E' || upper == 'G' ? MARK_GOAL : MARK_UNKNOWN;
}

bool mark_place(maze *grid, cell at, mark kind, span where, problem *error) {
    if (kind == MARK_START && grid->start != NO_CELL)
        return span_fail(where, error, "a second start; a maze has one, and cell %u,%u is it",
                         maze_x(grid, grid->start), maze_y(grid, grid->start));
    if (kind == MARK_GOAL && grid->goal_count == MAZE_MAX_GOALS)
        return span_fail(where, error, "too many goals; the limit is %d", MAZE_MAX_GOALS);
    if (kind == MARK_WALL) grid->terrain[at] = BLOCKED;
    if (kind == MARK_START) grid->start = at;
    if (kind == MARK_GOAL) maze_add_goal(grid, at);
    if (kind == MARK_LOOT) maze_add_loot(grid, at);
    return true;
}
