/* The Aldous-Broder algorithm: walk at random, through walls too, and remove the wall by which
 * each cell is entered for the first time. Every cell gets exactly one way in, so there is no loop.
 * The walk takes no notice of what it has built, which makes it fair and also slow. */
#include "common/generators/builder.h"
#include "common/generators/wander.h"
#include "common/maze/unvisited.h"

static void generate(builder *build) {
    unvisited todo = unvisited_new(build->grid);
    cell at = random_cell(build);
    wanderer walker = {.random = build->random};
    visit(todo, at);
    uint32_t cells_left = build->grid->cell_count - 1;
    while (cells_left && !build_over_budget(build)) {
        direction side = wander(&walker, inner_sides(todo, at));
        cell next = maze_neighbour(build->grid, at, side);
        if (is_unvisited(todo, next)) {
            build_passage(build, at, side);
            visit(todo, next);
            cells_left--;
        }
        show_mark(build, at, MARK_NONE);
        show_mark(build, next, MARK_ACTIVE);
        end_step(build);
        build->work++;
        at = next;
    }
    unvisited_free(todo);
}

const generator aldous_broder_generator = {
    .name = "aldous-broder",
    .title = "Aldous-Broder",
    .summary =
        "Walks at random, and carves whenever it steps into a cell for the first time. Every "
        "possible maze is equally likely, but finding the last few cells takes a very long time.",
    .pseudocode = "start at a random cell @mark first\n"
                  "while some cell is unvisited: @mark\n"
                  "  step to a random neighbour @mark\n"
                  "  if it is unvisited, carve the way in @carve",
    .generate = generate,
    .perfect = true,
};
