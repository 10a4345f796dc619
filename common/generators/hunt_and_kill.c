/* Hunt-and-kill: walk into random unvisited cells until boxed in (the kill). Then, where the
 * backtracker would step back, scan the rows for an unvisited cell beside the maze (the hunt),
 * join it on, and walk from there.
 *
 * Each hunt takes up where the last one stopped. In a rectangle that is enough, since the first
 * unvisited cell is always beside the maze. Elsewhere a hunt may pass over cells that are not, and
 * goes back when a walk comes by them. */
#include "common/generators/builder.h"
#include "common/maze/unvisited.h"

static cell first_beyond(const maze *grid, cell at, unsigned sides, cell first) {
    while (sides) {
        cell next = maze_neighbour(grid, at, take_direction(&sides));
        first = LESSER(first, next);
    }
    return first;
}

/* Lowers `*resume`, if that is given, to the first unvisited cell that the walk comes by. */
static inline void walk(builder *build, unvisited todo, cell at, cell *resume) {
    for (;;) {
        visit(todo, at);
        show_mark(build, at, MARK_ACTIVE);
        end_step(build);
        show_mark(build, at, MARK_NONE);
        unsigned choices = unvisited_sides(todo, at);
        if (!choices) return;
        if (resume) *resume = first_beyond(build->grid, at, choices, *resume);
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
    cell next = 0;
    while (!is_unvisited(todo, next))
        next++;
    walk(build, todo, next++, NULL);
    for (bool has_passed_over = false; next < grid->cell_count;) {
        cell at = next++;
        unsigned ways_in = is_unvisited(todo, at) ? visited_sides(todo, at) : 0;
        if (is_watched(build)) show_hunt(build, at, ways_in);
        if (!ways_in) {
            if (is_unvisited(todo, at)) has_passed_over = true;
            continue;
        }
        direction inwards = random_side(build, ways_in);
        build_passage(build, maze_neighbour(grid, at, inwards), opposite(inwards));
        cell resume = next;
        walk(build, todo, at, has_passed_over ? &resume : NULL);
        if (resume == next) continue;
        build->work += (next - resume) / 8;
        next = resume;
        if (build_over_budget(build)) break;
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
