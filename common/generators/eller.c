/* Eller's algorithm builds a row at a time, knowing only which cells of that row are connected by
 * way of the rows above. Connected cells share a set, here a letter:
 *
 *     a   a   b   c   c     a row begins
 *     a   a---a   c   c     join some neighbours, never two of one set: that would make a loop
 *     |       |       |     every set goes down at least once, or it would be shut off
 *     a   d   a   e   c     a cell with no way up is a new set
 *
 * The last row joins all that is still apart. The sets are sets of columns, made anew each row. */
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

/* Only for the picture: gives every cell the colour of its set's root, if it has another. */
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

static void begin_next_row(row *current, uint32_t width) {
    sets_reset(current->next_sets, width);
    for (uint32_t x = 0; x < width; x++) {
        current->cells_left[x] = sets_size(current->sets, x);
        current->first_below[x] = NO_COLUMN;
        current->next_colours[x] = 0;
    }
}

/* Cells that go down from one set are in one set of the next row. */
static void carve_down(builder *build, row *current) {
    uint32_t width = build->grid->width;
    begin_next_row(current, width);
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
                  "  give each cell with no set a new one @set focus\n"
                  "  at random, join neighbours from different sets @carve east !last_row | set "
                  "!focus !carve !last_row\n"
                  "  carve down from at least one cell of each set @carve south\n"
                  "in the last row, join all the sets that are left @carve east last_row | set "
                  "!focus !carve last_row",
    .generate = generate,
    .perfect = true,
    .squares_only = "it builds whole rows of squares",
    .needs_rectangle = true,
};
