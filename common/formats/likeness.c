/* With walls and floor swapped, a maze loses its outer wall, falls into pieces, or has its ends
 * joined only across wide ground. test_formats_swapped.c holds the weights to generated mazes and
 * obstacle fields, each beside its own negative. */
#include "common/formats/likeness.h"

#include "common/formats/border.h"
#include "common/maze/regions.h"

static const double FOR_FRAME = 3.5, FOR_ONE_PIECE = 4.5, FOR_NARROW_WAY = 3, FOR_ROOM = 3;

static bool is_open(const maze *grid, cell at) {
    return grid->terrain[at] != BLOCKED;
}

/* Passages come up to all four sides of a frame. Obstacles inside a margin seldom do, unless they
 * are an outer wall, which lines it. */
static bool is_framed(const maze *grid, border edge) {
    if (!border_is_closed(grid, edge)) return false;
    uint32_t width = grid->width, across = width - 2, down = grid->height - 2;
    uint32_t top = border_count_open(grid, width + 1, across, 1);
    uint32_t bottom = border_count_open(grid, down * width + 1, across, 1);
    uint32_t left = border_count_open(grid, width + 1, down, width);
    uint32_t right = border_count_open(grid, width + across, down, width);
    uint32_t ring = 2 * (across + down), breaks = ring - top - bottom - left - right;
    bool is_lined = !edge.gaps && breaks <= 2 && breaks * 12 <= ring;
    return top && bottom && left && right && !is_lined;
}

/* A way between corners tells nothing if it may go round the outside. */
static bool has_telling_ends(const maze *grid, border edge, const reading *in) {
    if ((grid->start != NO_CELL || in->options->ends.has_start) &&
        (grid->goal_count || in->options->ends.goal_count))
        return true;
    return edge.blocked && (grid->start != NO_CELL || is_open(grid, 0));
}

likeness likeness_of(const maze *grid, const reading *in) {
    uint32_t open = 0, wide = 0;
    for (uint32_t y = 0; y < grid->height; y++) {
        for (uint32_t x = 0; x < grid->width; x++) {
            cell at = maze_cell(grid, x, y), above = at - grid->width;
            if (!is_open(grid, at)) continue;
            open++;
            wide +=
                x && y && is_open(grid, at - 1) && is_open(grid, above) && is_open(grid, above - 1);
        }
    }
    if (!open) return (likeness){0};
    border edge = border_of(grid);
    uint32_t pieces = maze_region_count(grid);
    likeness found = {.is_framed = is_framed(grid, edge), .is_one_piece = pieces == 1};
    found.joins_ends =
        (found.is_framed || has_telling_ends(grid, edge, in)) && reading_can_solve(in, grid);
    found.points = FOR_FRAME * found.is_framed + FOR_ONE_PIECE / pieces +
                   FOR_NARROW_WAY * found.joins_ends * (open - wide) / open +
                   FOR_ROOM * open / grid->cell_count;
    return found;
}
