/* The growing tree algorithm: keep a list of the cells that may still have an unvisited neighbour,
 * pick one, and carve on from it. How it picks decides the maze. The newest cell makes the list a
 * stack, as in the backtracker; the oldest makes it a queue; a random one is much like Prim.
 *
 * The list is list[oldest] to list[end - 1]. */
#include "common/generators/builder.h"
#include "common/maze/unvisited.h"

static uint32_t pick(builder *build, uint32_t oldest, uint32_t end) {
    tree_pick rule = build->options.pick;
    if (rule == PICK_MIX) rule = dice_coin(&build->random) ? PICK_NEWEST : PICK_RANDOM;
    if (rule == PICK_RANDOM) return oldest + dice_below(&build->random, end - oldest);
    return rule == PICK_NEWEST ? end - 1 : oldest;
}

static void generate(builder *build) {
    unvisited todo = unvisited_new(build->grid);
    cell *list = xmalloc(build->grid->cell_count, sizeof *list);
    uint32_t oldest = 0, end = 0;

    list[end++] = random_cell(build);
    visit(todo, list[0]);
    show_mark(build, list[0], MARK_ACTIVE);
    while (oldest < end) {
        end_step(build);
        uint32_t chosen = pick(build, oldest, end);
        cell at = list[chosen];
        unsigned choices = unvisited_sides(todo, at);
        if (choices) {
            cell next = build_passage(build, at, random_side(build, choices));
            visit(todo, next);
            show_mark(build, next, MARK_ACTIVE);
            list[end++] = next;
            continue;
        }
        show_mark(build, at, MARK_NONE);
        /* The oldest cell fills the gap, so that the newest stays last. */
        if (chosen == end - 1)
            end--;
        else
            list[chosen] = list[oldest++];
    }
    free(list);
    unvisited_free(todo);
}

const generator growing_tree_generator = {
    .name = "growing-tree",
    .title = "Growing tree",
    .summary = "Keeps a list of cells that may still grow, and carves on from one of them. Picking "
               "the newest makes it the backtracker, a random one makes it much like Prim, and the "
               "oldest gives long straight runs.",
    .pseudocode = "put a random cell on the list @mark first\n"
                  "pick a cell from the list: newest, oldest or random @mark !first\n"
                  "if it has unvisited neighbours: @carve\n"
                  "  carve to a random one and list that @carve\n"
                  "otherwise take it off the list @mark none",
    .generate = generate,
    .extra_work = 1,
    .perfect = true,
    .takes = TAKES_PICK,
};
