/* The recursive backtracker: dig into a random unvisited neighbour for as long as there is one, and
 * otherwise step back the way you came. It only digs into new cells, so it makes no loop, and it
 * only leaves a cell for good once all its neighbours are visited, so it misses none.
 *
 * The way back is a stack of its own in place of the recursion, so no maze is too deep for it. */
#include "common/generators/builder.h"
#include "common/maze/unvisited.h"

static void generate(builder *build) {
    unvisited todo = unvisited_new(build->grid);
    cell *stack = xmalloc(build->grid->cell_count, sizeof *stack);
    uint32_t depth = 0;

    cell at = random_cell(build);
    visit(todo, at);
    show_mark(build, at, MARK_ACTIVE);
    for (;;) {
        end_step(build);
        unsigned choices = unvisited_sides(todo, at);
        if (choices) {
            stack[depth++] = at;
            at = build_passage(build, at, random_side(build, choices));
            visit(todo, at);
            show_mark(build, at, MARK_ACTIVE);
        } else {
            show_mark(build, at, MARK_NONE);
            if (!depth) break; /* back at the first cell, with nowhere left to dig */
            at = stack[--depth];
        }
    }
    free(stack);
    unvisited_free(todo);
}

const generator backtracker_generator = {
    .name = "backtracker",
    .title = "Recursive backtracker",
    .summary = "A random depth-first walk: it digs on until it is boxed in, then backs up to the "
               "last cell with an untouched neighbour. The result is long, winding corridors with "
               "few dead ends.",
    .pseudocode = "push a random cell on a stack @mark first\n"
                  "while the stack is not empty: @mark !first\n"
                  "  if the top cell has unvisited neighbours: @carve\n"
                  "    carve to a random one and push it @carve\n"
                  "  otherwise pop it @mark none",
    .generate = generate,
    .perfect = true,
};
