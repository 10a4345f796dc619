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

static ALWAYS_INLINE void walk_everywhere(builder *build, bool four_ways) {
    unvisited todo = unvisited_new(build->grid);
    cell first = random_cell(build);
    wanderer walker = wanderer_new(build, four_ways);
    wanderer_place(&walker, first);
    visit_quietly(todo, first);
    uint64_t moves = 0, allowed = build_work_left(build);
    for (uint32_t cells_left = build->grid->present_count - 1; cells_left && moves <= allowed;
         moves++) {
        cell from = walker.at;
        direction side = wander(&walker, todo);
        if (is_unvisited(todo, walker.at)) {
            build_passage(build, from, side);
            visit_quietly(todo, walker.at);
            cells_left--;
        }
        if (is_watched(build) && !show_move(build, from, walker.at)) break;
    }
    build->work += moves;
    unvisited_free(todo);
}

static void generate(builder *build) {
    if (has_four_ways(build->grid))
        walk_everywhere(build, true);
    else
        walk_everywhere(build, false);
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
