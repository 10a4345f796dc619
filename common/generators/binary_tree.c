/* The binary tree algorithm: each cell opens its north or its west wall. That gives every cell one
 * parent, nearer to the top left corner, which is the root. The top row can only go west and the
 * left column only north, so both are straight corridors.
 *
 *     o < o < o < o
 *     ^       ^
 *     o < o   o < o
 *     ^   ^       ^
 *     o   o < o   o
 */
#include "common/generators/builder.h"

static void generate(builder *build) {
    const maze *grid = build->grid;
    for (uint32_t y = 0; y < grid->height; y++) {
        for (uint32_t x = y == 0; x < grid->width; x++) {
            cell at = maze_cell(grid, x, y);
            unsigned choices = (y > 0) << NORTH | (x > 0) << WEST;
            show(build, OP_FOCUS, at, at);
            build_passage(build, at, random_side(build, choices));
            end_step(build);
        }
    }
}

const generator binary_tree_generator = {
    .name = "binary-tree",
    .title = "Binary tree",
    .summary = "Every cell carves either north or west, and needs to know nothing else. It is the "
               "simplest generator and the most biased: two edges are open corridors, and from "
               "anywhere the top left corner is straight ahead.",
    .pseudocode = "for each cell: @focus\n"
                  "  carve north or west, at random @carve",
    .generate = generate,
    .perfect = true,
    .squares_only = "every cell must have a way north or west",
    .needs_rectangle = true,
};
