/* Eller's algorithm. The sets are sets of columns, and are made afresh for each row. */
#include "common/base/sets.h"
#include "common/generators/builder.h"

#define JOIN_CHANCE 0.5
#define DOWN_CHANCE 0.25
#define NO_COLUMN UINT32_MAX

typedef struct {
    uint32_t y;
    int32_t *sets, *next_sets;
    /* For the root of each set: */
    uint32_t *cells_left;  /* that have yet to decide whether to go down */
    uint32_t *first_below; /* the first column that went down */
    /* For each column, only for the picture: */
    uint32_t *colours, *next_colours;
} row;

/* Gives every cell the colour of its set's root, if it has another. */
static void show_sets(builder *build, row *current) {
    for (uint32_t x = 0; is_watched(build) && x < build->grid->width; x++) {
        cell at = maze_cell(build->grid, x, current->y);
        uint32_t root = sets_find(current->sets, x);
        uint32_t colour = current->colours[root] ? current->colours[root] : at - x + root + 1;
        if (current->colours[x] != colour) show(build, OP_SET, at, colour);
        current->colours[x] = colour;
    }
    end_step(build);
}

static void join_across(builder *build, row *current, bool join_all) {
    for (uint32_t x = 0; x + 1 < build->grid->width; x++) {
        uint32_t here = sets_find(current->sets, x), beside = sets_find(current->sets, x + 1);
        if (here == beside || !(join_all || dice_chance(&build->random, JOIN_CHANCE))) continue;
        sets_join(current->sets, here, beside);
        build_passage(build, maze_cell(build->grid, x, current->y), EAST);
        end_step(build);
    }
}

static void carve_down(builder *build, row *current) {
    uint32_t width = build->grid->width;
    sets_reset(current->next_sets, width);
    for (uint32_t x = 0; x < width; x++) {
        current->cells_left[x] = (uint32_t)-current->sets[x];
        current->first_below[x] = NO_COLUMN;
        current->next_colours[x] = 0;
    }
    for (uint32_t x = 0; x < width; x++) {
        uint32_t set = sets_find(current->sets, x), *first = &current->first_below[set];
        bool is_last_chance = --current->cells_left[set] == 0 && *first == NO_COLUMN;
        if (!is_last_chance && !dice_chance(&build->random, DOWN_CHANCE)) continue;
        cell below = build_passage(build, maze_cell(build->grid, x, current->y), SOUTH);
        if (*first == NO_COLUMN)
            *first = x;
        else
            sets_join(current->next_sets, sets_find(current->next_sets, *first), x);
        current->next_colours[x] = current->colours[x];
        show(build, OP_SET, below, current->colours[x]);
        end_step(build);
    }
    memcpy(current->sets, current->next_sets, width * sizeof *current->sets);
    memcpy(current->colours, current->next_colours, width * sizeof *current->colours);
}

static void generate(builder *build) {
    size_t width = build->grid->width;
    uint32_t *columns = xcalloc(4 * width, sizeof *columns);
    row current = {.sets = sets_new(width),
                   .next_sets = sets_new(width),
                   .cells_left = columns,
                   .first_below = columns + width,
                   .colours = columns + 2 * width,
                   .next_colours = columns + 3 * width};
    for (; current.y < build->grid->height; current.y++) {
        bool is_last = current.y + 1 == build->grid->height;
        show_row(build, current.y);
        show_sets(build, &current);
        join_across(build, &current, is_last);
        show_sets(build, &current);
        if (!is_last) carve_down(build, &current);
    }
    free(current.next_sets);
    free(current.sets);
    free(columns);
}

const generator eller_generator = {
    .name = "eller",
    .title = "Eller",
    .summary = "Builds one row at a time, and remembers only which cells of that row are already "
               "connected. It joins some neighbours from different sets, then sends at least one "
               "passage down from each set. It could go on for ever in the memory of a single row.",
    .pseudocode = "for each row: @focus\n"
                  "  give each cell with no set a new one @set\n"
                  "  at random, join neighbours from different sets @carve\n"
                  "  carve down from at least one cell of each set\n"
                  "in the last row, join all the sets that are left",
    .generate = generate,
    .perfect = true,
};
