/* Four flags a line tell neither the maze's width, nor the order of the sides, nor which flag is a
 * wall. But neighbours agree about the wall between them, and in all but a tiny list only the true
 * layout has that everywhere. */
#include "common/formats/flags.h"

#include "common/base/memory.h"
#include "common/formats/border.h"
#include "common/formats/walls.h"

enum { SIDES = 4, FEWEST_CELLS = 9, MOST_DOORS = 2 };

typedef struct {
    const symbol_table *table;
    uint32_t width, height;
    unsigned column_of[SIDES]; /* by direction */
    uint8_t wall;              /* the symbol */
} layout;

static bool has_wall(const layout *how, cell at, direction side) {
    return how->table->cells[at * SIDES + how->column_of[side]] == how->wall;
}

typedef struct {
    uint32_t count;
    cell first, last;
} doors;

/* Whether all neighbours agree, and the outer wall is whole but for its doors. Cells that are all
 * walled in agree too, so there must be about as many passages as a maze needs. */
static bool fits(const layout *how, doors *found) {
    *found = (doors){0};
    uint32_t passages = 0;
    for (cell at = 0; at < how->table->height; at++) {
        uint32_t x = at % how->width, y = at / how->width;
        if ((x && has_wall(how, at, WEST) != has_wall(how, at - 1, EAST)) ||
            (y && has_wall(how, at, NORTH) != has_wall(how, at - how->width, SOUTH)))
            return false;
        passages += (x && !has_wall(how, at, WEST)) + (y && !has_wall(how, at, NORTH));
        const bool is_outer[SIDES] = {[NORTH] = !y,
                                      [EAST] = x + 1 == how->width,
                                      [SOUTH] = y + 1 == how->height,
                                      [WEST] = !x};
        for (direction side = NORTH; side <= WEST; side++) {
            if (!is_outer[side] || has_wall(how, at, side)) continue;
            if (!found->count) found->first = at;
            found->last = at;
            if (++found->count > MOST_DOORS) return false;
        }
    }
    return passages * 4 >= how->table->height * 3;
}

/* Tries the 24 orders of the sides, with either symbol for a wall. */
static bool find_order(layout *how, doors *found) {
    for (unsigned order = 0; order < 256; order++) {
        unsigned used = 0;
        for (unsigned side = 0; side < SIDES; side++)
            used |= 1U << (how->column_of[side] = order >> 2 * side & 3);
        for (how->wall = 1; used == 15 && how->wall <= 2; how->wall++)
            if (fits(how, found)) return true;
    }
    return false;
}

/* A table has at most MAZE_MAX_SIDE lines, which bounds the widths to try. */
static bool find_layout(layout *how, doors *found) {
    uint32_t cells = how->table->height;
    for (how->width = 2; how->width <= cells / 2; how->width++) {
        how->height = cells / how->width;
        if (cells % how->width == 0 && find_order(how, found)) return true;
    }
    return false;
}

static void report(const layout *how, reading *in) {
    const char *order[SIDES] = {0};
    for (direction side = NORTH; side <= WEST; side++)
        order[how->column_of[side]] = side_names[side];
    in->title = "four flags for each cell's walls";
    in->guessed |= GUESSED_WALLS | GUESSED_SIZE;
    reading_found(in, "they are %s, %s, %s and %s, %s is a wall, and the cells go row by row",
                  order[0], order[1], order[2], order[3], how->table->symbols[how->wall].text);
}

static maze *read_four_a_line(const symbol_table *table, const headings *around, reading *in) {
    if (table->width != SIDES || table->height < FEWEST_CELLS) return NULL;
    layout how = {.table = table};
    doors found;
    if (!find_layout(&how, &found)) return NULL;
    report(&how, in);
    maze *grid = maze_new(how.width, how.height, false);
    for (cell at = 0; at < grid->cell_count; at++) {
        unsigned sides = 0;
        for (direction side = NORTH; side <= WEST; side++)
            sides |= (unsigned)has_wall(&how, at, side) << side;
        walls_put(grid, at, sides);
    }
    headings_place_ends(around, false, grid, in);
    if (grid->start == NO_CELL && !grid->goal_count && found.count == MOST_DOORS)
        border_take_doors(grid, found.first, found.last, in);
    return grid;
}

/* Under the size, a table of the walls to each cell's right, and then one of those below it. */
static maze *read_two_tables(const symbol_table *table, const headings *around, reading *in) {
    uint32_t width = table->width, height = table->height / 2, count = width * height;
    if (table->height % 2 || !headings_give_size(around, width, height)) return NULL;
    const uint8_t *right = table->cells, *below = right + count;
    uint8_t wall = (uint8_t)(table_find(table, "1") - table->symbols);
    for (cell at = 0; at < count; at++)
        if ((at % width + 1 == width && right[at] != wall) ||
            (at + width >= count && below[at] != wall))
            return NULL;
    in->title = "two tables of walls";
    in->guessed |= GUESSED_WALLS;
    reading_found(in,
                  "1 is a wall, to the right of its cell in the first and below it in the second");
    maze *grid = maze_new(width, height, false);
    for (cell at = 0; at < count; at++)
        walls_put(grid, at,
                  (unsigned)(at >= width && below[at - width] == wall) << NORTH |
                      (unsigned)(right[at] == wall) << EAST |
                      (unsigned)(below[at] == wall) << SOUTH |
                      (unsigned)(at && right[at - 1] == wall) << WEST);
    return grid;
}

maze *flags_read(const symbol_table *table, const headings *around, reading *in) {
    bool is_of_bits = table->symbol_count == 3 && table_find(table, "0") &&
                      table_find(table, "1") && !table->symbols[BLANK].count;
    if (!is_of_bits ||
        (legend_is_given(&in->options->legend) && !in->options->legend_may_be_output))
        return NULL;
    maze *grid = read_two_tables(table, around, in);
    return grid ? grid : read_four_a_line(table, around, in);
}
