/* Kruskal's algorithm: take the walls in random order, and remove each one whose two cells are not
 * yet connected. Connected cells share a set, here a letter:
 *
 *     a   a | b     The wall between a and b goes, and the two become one set.
 *         +   +
 *     a | a | b     The wall between a and a stays, since a gap there would make a loop.
 *
 * It is the algorithm for a minimum spanning tree, with the shuffle in place of sorting by weight.
 */
#include "common/base/sets.h"
#include "common/generators/builder.h"
#include "common/generators/tree_colours.h"
#include "common/generators/wall_deck.h"

static void generate(builder *build) {
    int32_t *sets = sets_new(build->grid->cell_count + build->grid->width);
    wall_deck walls = wall_deck_shuffled(build);
    tree_colours colours = tree_colours_new(build);

    while (!wall_deck_is_empty(&walls)) {
        uint32_t wall = wall_deck_draw(&walls, sets);
        cell here = wall_cell(wall), beyond = maze_neighbour(build->grid, here, wall_side(wall));
        uint32_t here_set = sets_find(sets, here), beyond_set = sets_find(sets, beyond);
        if (here_set == beyond_set) continue;

        uint32_t joined = sets_join(sets, here_set, beyond_set);
        show_joined(colours, sets, joined, joined == here_set ? beyond : here);
        build_passage(build, here, wall_side(wall));
        end_step(build);
    }
    tree_colours_free(colours);
    wall_deck_free(&walls);
    free(sets);
}

const generator kruskal_generator = {
    .name = "kruskal",
    .title = "Kruskal",
    .summary = "Every cell starts in a set of its own. Walls are taken in random order, and one is "
               "removed whenever it joins two different sets, until a single set is left. The "
               "maze grows everywhere at once and has many short dead ends.",
    .pseudocode = "put each cell in a set of its own @set first\n"
                  "for each wall, in random order: @carve\n"
                  "  if its two cells are in different sets: @carve\n"
                  "    remove the wall @carve\n"
                  "    merge the two sets @set",
    .generate = generate,
    .extra_work = 2,
    .perfect = true,
};
