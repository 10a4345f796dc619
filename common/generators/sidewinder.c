/* The sidewinder algorithm: go east along a row, and let a coin decide where each run of cells
 * ends. A run gets one way north, from a random cell in it. Every run so hangs from the row above
 * by one passage, and the top row, which has no north, is a single run.
 *
 *     o---o---o---o---o---o
 *         |       |   |
 *     o---o---o   o   o---o
 */
#include "common/generators/builder.h"

static void generate(builder *build) {
    const maze *grid = build->grid;
    for (uint32_t y = 0; y < grid->height; y++) {
        for (uint32_t x = 0, run_start = 0; x < grid->width; x++) {
            uint32_t run_length = x - run_start + 1;
            show_area(build, OP_FOCUS, (rectangle){run_start, y, run_length, 1});
            if (x + 1 < grid->width && (y == 0 || dice_coin(&build->random))) {
                build_passage(build, maze_cell(grid, x, y), EAST);
            } else if (y > 0) {
                uint32_t chosen = run_start + dice_below(&build->random, run_length);
                build_passage(build, maze_cell(grid, chosen, y), NORTH);
                run_start = x + 1;
            }
            end_step(build);
        }
    }
}

const generator sidewinder_generator = {
    .name = "sidewinder",
    .title = "Sidewinder",
    .summary =
        "Goes along each row making runs of cells, and closes each run by carving north from one "
        "random cell in it. The top row is one long corridor, and no dead end ever points north.",
    .pseudocode =
        "for each cell, row by row: @focus\n"
        "  add it to the run @focus\n"
        "  in the top row, or if a coin says so, carve east @carve east\n"
        "  otherwise carve north from a random cell of the run, and end the run @carve north",
    .generate = generate,
    .perfect = true,
    .squares_only = "it builds whole rows of squares",
    .needs_rectangle = true,
};
