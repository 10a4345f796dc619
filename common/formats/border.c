#include "common/formats/border.h"

#include "common/base/memory.h"

/* Clockwise from the top left, for a maze of at least 2x2. */
static cell border_cell(const maze *grid, uint32_t step) {
    uint32_t right = grid->width - 1, bottom = grid->height - 1;
    step %= 2 * (right + bottom);
    if (step < right) return maze_cell(grid, step, 0);
    if (step < right + bottom) return maze_cell(grid, right, step - right);
    if (step < 2 * right + bottom) return maze_cell(grid, 2 * right + bottom - step, bottom);
    return maze_cell(grid, 0, 2 * (right + bottom) - step);
}

border border_of(const maze *grid) {
    border edge = {.first = NO_CELL};
    if (grid->width < 2 || grid->height < 2) return edge;
    edge.length = 2 * (grid->width + grid->height - 2);
    for (uint32_t step = 1; step <= edge.length; step++) {
        bool is_open = grid->terrain[border_cell(grid, step)] != BLOCKED;
        edge.blocked += !is_open;
        if (!is_open || grid->terrain[border_cell(grid, step - 1)] != BLOCKED) continue;
        uint32_t width = 1;
        while (grid->terrain[border_cell(grid, step + width)] != BLOCKED)
            width++;
        cell middle = border_cell(grid, step + width / 2);
        edge.first = LESSER(edge.first, middle);
        edge.last = GREATER(edge.last, middle);
        edge.gaps++;
    }
    return edge;
}

uint32_t border_count_open(const maze *grid, cell first, uint32_t count, uint32_t stride) {
    uint32_t open = 0;
    for (uint32_t i = 0; i < count; i++)
        open += grid->terrain[first + i * stride] != BLOCKED;
    return open;
}

/* The middle of a gap, unless the usual end lies in it too: a maze's id depends on its ends. */
static cell end_in_gap(const maze *grid, cell middle, cell usual) {
    point from = maze_point(grid, LESSER(middle, usual)),
          to = maze_point(grid, GREATER(middle, usual));
    bool is_across = from.y == to.y && (!from.y || from.y + 1 == grid->height);
    bool is_down = from.x == to.x && (!from.x || from.x + 1 == grid->width);
    if (!is_across && !is_down) return middle;
    uint32_t length = 1 + (is_across ? to.x - from.x : to.y - from.y);
    uint32_t open =
        border_count_open(grid, LESSER(middle, usual), length, is_across ? 1 : grid->width);
    return open == length ? usual : middle;
}

void border_take_doors(maze *grid, cell start, cell goal, reading *in) {
    grid->start = start;
    maze_add_goal(grid, goal);
    in->guessed |= GUESSED_START | GUESSED_GOALS;
    reading_found(in, "the two gaps in the border are the ends");
}

void border_place_ends(maze *grid, reading *in) {
    bool has_start = grid->start != NO_CELL, has_goal = grid->goal_count > 0;
    if ((has_start && has_goal) || grid->width < 3 || grid->height < 3) return;
    border edge = border_of(grid);
    if (!has_start && !has_goal) {
        if (!border_has_two_doors(edge)) return;
        cell far_corner = maze_nearest_open(grid, grid->width - 1, grid->height - 1);
        border_take_doors(grid, end_in_gap(grid, edge.first, maze_nearest_open(grid, 0, 0)),
                          end_in_gap(grid, edge.last, far_corner), in);
        return;
    }
    cell named = has_start ? grid->start : grid->goals[0];
    cell other = edge.first == named ? edge.last : edge.first;
    bool is_in_gap = edge.first == named || edge.last == named;
    if (!border_is_wall(edge) || edge.gaps != 1U + is_in_gap || edge.length - edge.blocked > 2)
        return;
    if (has_start)
        maze_add_goal(grid, other);
    else
        grid->start = other;
    in->guessed |= has_start ? GUESSED_GOALS : GUESSED_START;
    reading_found(in, "the gap in the border is the %s", has_start ? "goal" : "start");
}
