/* Prim's algorithm with a list of cells in place of walls. Pick a listed cell at random, join it to
 * a random neighbour in the maze, and list its own neighbours.
 *
 *     .  o  o  .      #  in the maze
 *     o  #  #  o      o  listed: outside, but next to the maze
 *     .  o  o  .      .  outside and unlisted
 */
#include "common/generators/builder.h"
#include "common/maze/unvisited.h"

static void generate(builder *build) {
    const maze *grid = build->grid;
    unvisited outside = unvisited_new(grid), unlisted = unvisited_new(grid);
    cell *listed = xmalloc(grid->cell_count, sizeof *listed);
    uint32_t count = 0;

    cell at = random_cell(build);
    visit(unlisted, at);
    for (;;) {
        visit(outside, at);
        show_mark(build, at, MARK_NONE);
        for (unsigned sides = unvisited_sides(unlisted, at); sides;) {
            cell next = maze_neighbour(grid, at, take_direction(&sides));
            visit(unlisted, next);
            listed[count++] = next;
            show_mark(build, next, MARK_CANDIDATE);
        }
        end_step(build);
        if (!count) break;

        uint32_t chosen = dice_below(&build->random, count);
        at = listed[chosen];
        listed[chosen] = listed[--count];
        direction inwards = random_side(build, visited_sides(outside, at));
        build_passage(build, maze_neighbour(grid, at, inwards), opposite(inwards));
    }
    free(listed);
    unvisited_free(unlisted);
    unvisited_free(outside);
}

const generator prim_cells_generator = {
    .name = "prim-cells",
    .title = "Prim (cell list)",
    .summary = "Keeps a list of the cells next to the maze, and joins a random one to a random "
               "neighbour inside it. It has the most dead ends of all, and its passages run "
               "straight out from the first cell.",
    .pseudocode = "put a random cell in the maze; list its neighbours @mark first\n"
                  "take a random cell off the list @carve\n"
                  "carve to it from a random neighbour in the maze @carve\n"
                  "list its neighbours that are new @mark candidate !first",
    .generate = generate,
    .extra_work = 1,
    .perfect = true,
};
