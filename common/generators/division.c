/* Recursive division: cut a chamber in two with a wall that has one gap, and do the same to each
 * half, until the chambers are one cell wide. The gap is the only way between the halves, so there
 * is one route between any two cells.
 *
 *     +-------+     +---+---+     +---+---+
 *     |       |     |   |   |     |   |   |
 *     |       |  >  |   |   |  >  +- -+   |
 *     |       |     |       |     |       |
 *     +-------+     +---+---+     +---+---+
 *
 * A stack of the chambers that wait takes the place of the recursion. */
#include "common/generators/builder.h"

/* Walls off one side of `length` cells in a line, except for one of them. */
static void build_wall_with_gap(builder *build, cell at, direction along, uint32_t length,
                                direction side) {
    uint32_t gap = dice_below(&build->random, length);
    for (uint32_t i = 0; i < length; i++, at = maze_neighbour(build->grid, at, along)) {
        if (i == gap) continue;
        build_wall(build, at, side);
        end_step(build);
    }
}

/* Shrinks the chamber to its first half, and returns the second. */
static rectangle divide(builder *build, rectangle *chamber) {
    rectangle rest = *chamber;
    /* The longer the chamber is one way, the likelier it is to be cut across that way. */
    if (dice_below(&build->random, rest.width + rest.height) < rest.height) {
        chamber->height = 1 + dice_below(&build->random, rest.height - 1);
        rest.y += chamber->height;
        rest.height -= chamber->height;
        build_wall_with_gap(build, maze_cell(build->grid, rest.x, rest.y), EAST, rest.width, NORTH);
    } else {
        chamber->width = 1 + dice_below(&build->random, rest.width - 1);
        rest.x += chamber->width;
        rest.width -= chamber->width;
        build_wall_with_gap(build, maze_cell(build->grid, rest.x, rest.y), SOUTH, rest.height,
                            WEST);
    }
    return rest;
}

static void generate(builder *build) {
    rectangle *stack = xmalloc(build->grid->width + build->grid->height, sizeof *stack);
    uint32_t depth = 0;
    build_clearing(build, whole_maze(build->grid));
    end_step(build);
    stack[depth++] = whole_maze(build->grid);
    while (depth) {
        rectangle chamber = stack[--depth];
        while (chamber.width > 1 && chamber.height > 1) {
            show_area(build, OP_FOCUS, chamber);
            stack[depth++] = divide(build, &chamber);
        }
    }
    free(stack);
}

const generator division_generator = {
    .name = "division",
    .title = "Recursive division",
    .summary = "Starts from open ground and adds walls: each chamber is cut in two by a wall with "
               "one gap, and then the halves are cut in turn. Long straight walls and bottlenecks "
               "give it away.",
    .pseudocode = "start with one open chamber @clear\n"
                  "take a chamber that is at least 2 by 2 @focus\n"
                  "build a wall across it with one gap, which makes two chambers @wall",
    .generate = generate,
    .perfect = true,
    .squares_only = "it cuts rectangles with straight walls",
    .needs_rectangle = true,
};
