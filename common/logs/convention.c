#include "common/logs/convention.h"

const char *const axes_names[] = {"auto", "xy", "row-col", "y-up", NULL};

cell cell_written(const maze *grid, convention habit, spot at) {
    if (habit.axes == AXES_ROW_COL) at = (spot){at.y, at.x};
    uint32_t x = (uint32_t)(at.x - habit.origin), y = (uint32_t)(at.y - habit.origin);
    if (x >= grid->width || y >= grid->height) return NO_CELL;
    return maze_cell(grid, x, habit.axes == AXES_Y_UP ? grid->height - 1 - y : y);
}

spot spot_written(const maze *grid, convention habit, cell at) {
    uint32_t y = habit.axes == AXES_Y_UP ? grid->height - 1 - maze_y(grid, at) : maze_y(grid, at);
    spot place = {(int32_t)maze_x(grid, at) + habit.origin, (int32_t)y + habit.origin};
    return habit.axes == AXES_ROW_COL ? (spot){place.y, place.x} : place;
}

const char *convention_in_words(convention habit) {
    static const char *const words[][2] = {
        [AXES_XY] = {"(x, y), from 0 at the top left", "(x, y), from 1 at the top left"},
        [AXES_ROW_COL] = {"(row, column), from 0 at the top left",
                          "(row, column), from 1 at the top left"},
        [AXES_Y_UP] = {"(x, y) with y upward, from 0 at the bottom left",
                       "(x, y) with y upward, from 1 at the bottom left"},
    };
    return words[habit.axes][habit.origin];
}
