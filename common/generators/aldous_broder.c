/* The Aldous-Broder algorithm: walk at random, through walls too, and remove the wall by which
 * each cell is entered for the first time. Every cell gets exactly one way in, so there is no loop.
 * The walk takes no notice of what it has built, which makes it fair and also slow. */
#include "common/generators/builder.h"
#include "common/generators/wander.h"
#include "common/maze/unvisited.h"

/* Only for the picture. Returns whether there is room to show more. */
static bool show_move(builder *build, cell at, cell next) {
    show_mark(build, at, MARK_NONE);
    show_mark(build, next, MARK_ACTIVE);
    end_step(build);
    return !build_over_budget(build);
}

static void generate(builder *build) {
    const maze *grid = build->grid;
    unvisited todo = unvisited_new(grid);
    cell at = random_cell(build);
    wanderer walker = wanderer_new(build);
    visit(todo, at);
    uint64_t moves = 0, allowed = build_work_left(build);
    for (uint32_t cells_left = grid->present_count - 1; cells_left && moves <= allowed; moves++) {
        direction side = wander(&walker, inner_sides(todo, at));
        cell next = maze_neighbour(grid, at, side);
        if (is_unvisited(todo, next)) {
            build_passage(build, at, side);
            visit(todo, next);
            cells_left--;
        }
        if (is_watched(build) && !show_move(build, at, next)) break;
        at = next;
    }
    build->work += moves;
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
