/* Wilson's algorithm: from a cell outside the maze, walk at random until the walk meets the maze,
 * and carve that walk with its loops cut out. Every possible maze is then equally likely.
 *
 *         c > d
 *         ^   v
 *     a > b < e      The walk a b c d e b f is carved as a b f.
 *         v
 *         f > the maze
 *
 * Each cell remembers only the side by which the walk last left it. Following those sides from the
 * first cell skips every loop, so nothing has to be erased. */
#include "common/generators/builder.h"
#include "common/generators/wander.h"
#include "common/maze/places.h"
#include "common/maze/unvisited.h"

enum { ON_WALK = 8 }; /* kept beside a side, only for the picture */

/* Only for the picture: the walk goes from `at` to `next`, which may close a loop. */
static void show_move(builder *build, uint8_t *left_by, cell at, cell next) {
    show_mark(build, at, MARK_ACTIVE);
    left_by[at] |= ON_WALK;
    if (left_by[next] & ON_WALK) {
        for (cell loop = next; loop != at;) {
            loop = maze_neighbour(build->grid, loop, left_by[loop] & ~ON_WALK);
            left_by[loop] &= ~ON_WALK;
            show_mark(build, loop, MARK_NONE);
        }
    }
    end_step(build);
}

/* Returns false if the budget runs out first. */
static ALWAYS_INLINE bool walk_to_maze(builder *build, wanderer *walker, unvisited todo,
                                       uint8_t *left_by, cell at) {
    uint64_t moves = 0, allowed = build_work_left(build);
    for (wanderer_place(walker, at); is_unvisited(todo, at) && moves <= allowed; moves++) {
        left_by[at] = wander(walker, todo);
        if (is_watched(build)) show_move(build, left_by, at, walker->at);
        at = walker->at;
    }
    build->work += moves;
    return !build_over_budget(build);
}

static ALWAYS_INLINE void carve_walk(builder *build, unvisited todo, uint8_t *left_by, cell at,
                                     cell root) {
    while (is_unvisited(todo, at)) {
        visit_quietly(todo, at);
        show_mark(build, at, MARK_NONE);
        left_by[at] &= ~ON_WALK;
        at = build_passage(build, at, left_by[at]);
        if (at == root) show_mark(build, root, MARK_NONE);
        end_step(build);
    }
}

static ALWAYS_INLINE void walk_from_each_cell(builder *build, bool four_ways) {
    const maze *grid = build->grid;
    unvisited todo = unvisited_new(grid);
    uint8_t *left_by = xcalloc(grid->cell_count, 1);
    wanderer walker = wanderer_new(build, four_ways);

    /* Any first cell gives the same odds, and the middle one is the quickest to find. */
    cell root = maze_middle(grid);
    visit_quietly(todo, root);
    show_mark(build, root, MARK_CANDIDATE);
    for (cell first = 0; first < grid->cell_count; first++) {
        if (!is_unvisited(todo, first)) continue;
        if (!walk_to_maze(build, &walker, todo, left_by, first)) break;
        carve_walk(build, todo, left_by, first, root);
    }
    free(left_by);
    unvisited_free(todo);
}

static void generate(builder *build) {
    if (has_four_ways(build->grid))
        walk_from_each_cell(build, true);
    else
        walk_from_each_cell(build, false);
}

const generator wilson_generator = {
    .name = "wilson",
    .title = "Wilson",
    .summary = "From a cell outside the maze it walks at random, erasing each loop that it makes, "
               "until it meets the maze; then that walk is carved. Every possible maze is equally "
               "likely. It starts slowly and ends fast.",
    .pseudocode = "put one cell in the maze @mark first\n"
                  "for each cell that is not in it: @mark\n"
                  "  walk at random until the walk meets the maze @mark active\n"
                  "  where the walk crosses itself, erase the loop @mark none !carve\n"
                  "  carve along what is left of the walk @carve",
    .generate = generate,
    .perfect = true,
};
