/* Two cellular automata in the manner of Conway's Life. A live cell is a blocked one. In each
 * generation every cell counts the live ones among the eight round it, all at the same moment:
 *
 *     Maze (B3/S12345)        born with exactly 3, survives with 1 to 5
 *     Mazectric (B3/S1234)    born with exactly 3, survives with 1 to 4
 *
 * Thin lines survive and solid lumps die, so random noise settles into walls and corridors. */
#include "common/generators/builder.h"

#define FIRST_DENSITY 0.4

/* A few cells blink for ever, so there has to be a last generation. */
enum { MAX_GENERATIONS = 24, BORN_WITH = 3 };

/* Copies the live cells into a grid with a dead border, so that every cell has eight neighbours. */
static void copy_live_cells(const maze *grid, uint8_t *live) {
    for (size_t y = 0; y < grid->height; y++)
        for (size_t x = 0; x < grid->width; x++)
            live[(y + 1) * (grid->width + 2) + x + 1] =
                grid->terrain[y * grid->width + x] == BLOCKED;
}

/* The rule. It has & and | for && and ||, since a branch on noise would be mispredicted. */
static inline bool lives_next(uint8_t lives_now, int neighbours, int survives_up_to) {
    bool survives = (neighbours >= 1) & (neighbours <= survives_up_to);
    return (lives_now & survives) | (neighbours == BORN_WITH);
}

/* Returns whether anything changed. */
static bool next_generation(builder *build, uint8_t *live, int survives_up_to) {
    const maze *grid = build->grid;
    copy_live_cells(grid, live);
    bool changed = false;
    for (uint32_t y = 0; y < grid->height; y++) {
        const uint8_t *above = live + (size_t)y * (grid->width + 2);
        const uint8_t *here = above + grid->width + 2, *below = here + grid->width + 2;
        bool row_changed = false;
        for (uint32_t x = 0; x < grid->width; x++) {
            int neighbours = above[x] + above[x + 1] + above[x + 2] + here[x] + here[x + 2] +
                             below[x] + below[x + 1] + below[x + 2];
            bool lives = lives_next(here[x + 1], neighbours, survives_up_to);
            if (lives == here[x + 1]) continue;
            if (maze_is_absent(grid, maze_cell(grid, x, y))) continue;
            build_terrain(build, maze_cell(grid, x, y), lives ? BLOCKED : 1);
            row_changed = changed = true;
        }
        if (row_changed) show_row(build, y);
        end_step(build);
    }
    return changed;
}

static void evolve(builder *build, int survives_up_to) {
    uint8_t *live = xcalloc(build->grid->width + 2, build->grid->height + 2);
    build_scatter(build, FIRST_DENSITY);
    for (int generation = 0; generation < MAX_GENERATIONS; generation++)
        if (!next_generation(build, live, survives_up_to)) break;
    free(live);
    show(build, OP_SETTLE, NO_CELL, 0);
    build_connections(build);
}

static void generate_maze(builder *build) {
    evolve(build, 5);
}

static void generate_mazectric(builder *build) {
    evolve(build, 4);
}

#define PSEUDOCODE(most)                                                                           \
    "block cells at random @clear | carve | block !focused\n"                                      \
    "for each generation, row by row: @focus\n"                                                    \
    "  an open cell with 3 blocked neighbours is blocked @terrain block focused\n"                 \
    "  a blocked cell opens unless it has 1 to " most " of them @terrain open focused\n"           \
    "dig through to each pocket that is shut off @mark"

const generator automaton_maze_generator = {
    .name = "automaton-maze",
    .title = "Automaton: Maze",
    .summary = "The cellular automaton B3/S12345 turns random noise into walls and short "
               "corridors. It leaves many sealed pockets, which are joined up afterwards.",
    .pseudocode = PSEUDOCODE("5"),
    .generate = generate_maze,
    .extra_work = 4,
    .squares_only = "its rule counts the eight cells round a square",
};

const generator automaton_mazectric_generator = {
    .name = "automaton-mazectric",
    .title = "Automaton: Mazectric",
    .summary = "The cellular automaton B3/S1234, whose corridors are longer and straighter than "
               "those of Maze. Sealed pockets are joined up afterwards.",
    .pseudocode = PSEUDOCODE("4"),
    .generate = generate_mazectric,
    .extra_work = 4,
    .squares_only = "its rule counts the eight cells round a square",
};
