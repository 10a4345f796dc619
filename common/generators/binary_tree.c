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
    for (cell at = 1; at < build->grid->cell_count; at++) {
        unsigned choices = maze_inner_sides(build->grid, at) & (1 << NORTH | 1 << WEST);
        show(build, OP_FOCUS, at, at);
        build_passage(build, at, random_side(build, choices));
        end_step(build);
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
};
