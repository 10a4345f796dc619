#include "common/generators/tree_colours.h"

#include "common/base/sets.h"

void tree_colours_spread(tree_colours colours, const int32_t *sets, uint32_t joined, cell from) {
    builder *build = colours.build;
    /* A cell that was alone has had no colour. */
    if (sets_size(sets, joined) == 2) show(build, OP_SET, joined, joined + 1);
    uint32_t *stack = colours.stack, depth = 0;
    /* An entry is a cell and its side that leads back. Here that can be any closed side. */
    stack[depth++] = wall_of(from, __builtin_ctz(build->grid->walls[from]));
    while (depth) {
        uint32_t entry = stack[--depth];
        cell at = wall_cell(entry);
        show(build, OP_SET, at, joined + 1);
        for (unsigned on = maze_open_sides(build->grid, at) & ~(1U << wall_side(entry)); on;) {
            direction side = take_direction(&on);
            stack[depth++] = wall_of(maze_neighbour(build->grid, at, side), opposite(side));
        }
    }
}
