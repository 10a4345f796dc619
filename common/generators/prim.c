/* Prim's algorithm: grow one tree, each time through a random wall on its rim. The list holds the
 * walls that led out of the tree when they were listed. The cell beyond may have joined since by
 * another way, and then the wall stays. A cell that touches the tree on three sides is listed three
 * times, so bays fill sooner than in prim_cells.c. */
#include "common/generators/builder.h"
#include "common/maze/unvisited.h"

/* Takes a cell into the tree and lists its outward walls. Returns the new length of the list. */
static ALWAYS_INLINE uint32_t add_cell(builder *build, unvisited todo, cell at, uint32_t *walls,
                                       uint32_t count) {
    visit(todo, at);
    show_mark(build, at, MARK_NONE);
    for (unsigned sides = unvisited_sides(todo, at); sides;) {
        direction side = take_direction(&sides);
        walls[count++] = wall_of(at, side);
        show_mark(build, maze_neighbour(build->grid, at, side), MARK_CANDIDATE);
    }
    end_step(build);
    return count;
}

static void generate(builder *build) {
    unvisited todo = unvisited_new(build->grid);
    uint32_t *walls = xmalloc(most_inner_walls(build->grid), sizeof *walls);
    uint32_t count = add_cell(build, todo, random_cell(build), walls, 0);
    while (count) {
        uint32_t chosen = dice_below(&build->random, count), wall = walls[chosen];
        walls[chosen] = walls[--count];
        cell beyond = maze_neighbour(build->grid, wall_cell(wall), wall_side(wall));
        if (!is_unvisited(todo, beyond)) continue;
        build_passage(build, wall_cell(wall), wall_side(wall));
        count = add_cell(build, todo, beyond, walls, count);
    }
    free(walls);
    unvisited_free(todo);
}

const generator prim_generator = {
    .name = "prim",
    .title = "Prim",
    .summary =
        "Grows one tree from a random cell, each time removing a random wall between the tree and "
        "a cell outside it. The maze spreads like a stain and has many short dead ends.",
    .pseudocode = "put a random cell in the maze; list its walls @mark first\n"
                  "take a random wall off the list @carve\n"
                  "if the cell beyond is not in the maze: @carve\n"
                  "  remove the wall @carve\n"
                  "  list that cell's walls @mark candidate !first",
    .generate = generate,
    .extra_work = 1,
    .perfect = true,
};
