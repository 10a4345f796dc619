/* Hunt-and-kill: walk into random unvisited cells until boxed in (the kill). Then, where the
 * backtracker would step back, scan the rows for an unvisited cell beside the maze (the hunt),
 * join it on, and walk from there.
 *
 * It starts in the top left corner, so the first unvisited cell always has a visited neighbour,
 * and each hunt can take up where the last one stopped. */
#include "common/generators/builder.h"
#include "common/maze/unvisited.h"

static void walk(builder *build, unvisited todo, cell at) {
    for (;;) {
        visit(todo, at);
        show_mark(build, at, MARK_ACTIVE);
        end_step(build);
        show_mark(build, at, MARK_NONE);
        unsigned choices = unvisited_sides(todo, at);
        if (!choices) return;
        at = build_passage(build, at, random_side(build, choices));
    }
}

/* Only for the picture: a step for each row that is scanned, and for each find. */
static void show_hunt(builder *build, cell at, bool found) {
    uint32_t x = maze_x(build->grid, at);
    if (!found && x + 1 < build->grid->width) return;
    show(build, OP_FOCUS, at - x, at);
    end_step(build);
}

static void generate(builder *build) {
    const maze *grid = build->grid;
    unvisited todo = unvisited_new(grid);
    walk(build, todo, 0);
    for (cell at = 1; at < grid->cell_count; at++) {
        bool found = is_unvisited(todo, at);
        show_hunt(build, at, found);
        if (!found) continue;
        direction inwards = random_side(build, visited_sides(todo, at));
        build_passage(build, maze_neighbour(grid, at, inwards), opposite(inwards));
        walk(build, todo, at);
    }
    unvisited_free(todo);
}

const generator hunt_and_kill_generator = {
    .name = "hunt-and-kill",
    .title = "Hunt-and-kill",
    .summary = "Walks at random until it is boxed in, then scans from the top for an unvisited "
               "cell next to the maze and walks on from there. Its corridors are as long as the "
               "backtracker's, but it needs no stack.",
    .pseudocode = "start at the first cell @mark first\n"
                  "walk to random unvisited neighbours until there is none @carve none\n"
                  "scan the rows for an unvisited cell next to the maze @focus\n"
                  "join it to the maze, and walk on from there @carve !none",
    .generate = generate,
    .perfect = true,
};
