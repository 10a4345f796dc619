/* Kruskal's algorithm: take the walls in random order, and remove each one that separates cells
 * which are not yet connected. */
#include "common/base/sets.h"
#include "common/generators/builder.h"

enum { LOOK_AHEAD = 16 };

static uint32_t list_inner_walls(const maze *grid, uint32_t *walls) {
    uint32_t count = 0;
    for (uint32_t y = 0; y < grid->height; y++) {
        for (uint32_t x = 0; x < grid->width; x++) {
            if (x + 1 < grid->width) walls[count++] = wall_of(maze_cell(grid, x, y), EAST);
            if (y + 1 < grid->height) walls[count++] = wall_of(maze_cell(grid, x, y), SOUTH);
        }
    }
    return count;
}

/* Only for the picture: gives the tree of passages round a cell the colour of a set. */
static void show_tree(builder *build, cell from, uint32_t set, uint32_t *stack) {
    uint32_t depth = 0;
    /* An entry is a cell and its side that leads back. Here that can be any closed side. */
    stack[depth++] = wall_of(from, __builtin_ctz(build->grid->walls[from]));
    while (depth) {
        uint32_t entry = stack[--depth];
        cell at = wall_cell(entry);
        show(build, OP_SET, at, set + 1);
        for (unsigned on = maze_open_sides(build->grid, at) & ~(1U << wall_side(entry)); on;) {
            direction side = take_direction(&on);
            stack[depth++] = wall_of(maze_neighbour(build->grid, at, side), opposite(side));
        }
    }
}

static void generate(builder *build) {
    const maze *grid = build->grid;
    uint32_t *walls = xcalloc(2 * grid->cell_count + LOOK_AHEAD, sizeof *walls);
    uint32_t wall_count = list_inner_walls(grid, walls);
    dice_shuffle(&build->random, walls, wall_count);
    int32_t *sets = sets_new(grid->cell_count + grid->width);
    uint32_t *stack = is_watched(build) ? xmalloc(grid->cell_count, sizeof *stack) : NULL;

    for (uint32_t i = 0; i < wall_count; i++) {
        /* The walls jump all over memory, so ask for their sets early. */
        __builtin_prefetch(&sets[wall_cell(walls[i + LOOK_AHEAD])]);
        __builtin_prefetch(&sets[wall_cell(walls[i + LOOK_AHEAD]) + grid->width]);

        cell at = wall_cell(walls[i]), next = maze_neighbour(grid, at, wall_side(walls[i]));
        uint32_t at_set = sets_find(sets, at), next_set = sets_find(sets, next);
        if (at_set == next_set) continue;
        uint32_t joined = sets_join(sets, at_set, next_set);
        if (stack) {
            if (sets[joined] == -2) show(build, OP_SET, joined, joined + 1);
            show_tree(build, joined == at_set ? next : at, joined, stack);
        }
        build_passage(build, at, wall_side(walls[i]));
        end_step(build);
    }
    free(stack);
    free(sets);
    free(walls);
}

const generator kruskal_generator = {
    .name = "kruskal",
    .title = "Kruskal",
    .summary = "Every cell starts in a set of its own. Walls are taken in random order, and one is "
               "removed whenever it joins two different sets, until a single set is left. The "
               "maze grows everywhere at once and has many short dead ends.",
    .pseudocode = "put each cell in a set of its own\n"
                  "for each wall, in random order:\n"
                  "  if its two cells are in different sets:\n"
                  "    remove the wall @carve\n"
                  "    merge the two sets @set",
    .generate = generate,
    .perfect = true,
};
