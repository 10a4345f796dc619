/* A grid of symbols, whatever parts or wraps them: plain text, CSV, a literal, a Pacman layout.
 *
 *     text -> rows -> a table of symbols -> their meanings -> cells -> the ends that are left
 *
 * Where either of two symbols could be the wall, both mazes are built and the likelier is kept.
 */
#include "common/formats/border.h"
#include "common/formats/codec.h"
#include "common/formats/flags.h"
#include "common/formats/headings.h"
#include "common/formats/likeness.h"
#include "common/formats/marks.h"
#include "common/formats/meanings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static maze *place_cells(const symbol_table *table, const meanings *key, problem *error) {
    maze *grid = maze_new(table->width, table->height, false);
    for (cell at = 0; at < grid->cell_count; at++) {
        uint8_t index = table->cells[at];
        mark kind = key->marks[index];
        grid->terrain[at] = kind == MARK_WALL ? BLOCKED : key->costs[index];
        if (kind == MARK_WALL || kind == MARK_FLOOR) continue;
        const table_symbol *symbol = &table->symbols[index];
        if (!mark_place(grid, at, kind, symbol->count > 1 ? symbol->second : symbol->first, error))
            return keep_if(false, grid);
    }
    return grid;
}

static maze *build(const symbol_table *table, const meanings *key, const headings *around,
                   reading *in) {
    maze *grid = place_cells(table, key, in->error);
    if (!grid) return NULL;
    headings_place_ends(around, false, grid, in);
    border_place_ends(grid, in);
    return grid;
}

static void note_if_cut_short(const maze *grid, reading *in) {
    uint32_t width = grid->width, height = grid->height;
    bool starts_below = grid->start != NO_CELL && maze_y(grid, grid->start) + 1 == height;
    if (width < 5 || height < 2 || starts_below) return;
    uint32_t elsewhere = border_count_open(grid, 0, width, 1) +
                         border_count_open(grid, 0, height, width) +
                         border_count_open(grid, width - 1, height, width);
    uint32_t below = border_count_open(grid, grid->cell_count - width, width, 1);
    if (elsewhere <= 2 && below > 2 && below * 4 > width)
        reading_note(
            in, NULL,
            "The maze has a wall on every side but the bottom, so the file may be cut short");
}

/* Pairs or triples of small numbers read as a narrow field of costs, and groups of flags as a grid
 * with spaces in it. */
static void note_if_list(const symbol_table *table, const meanings *key, reading *in) {
    if (key->has_costs && table->separator && table->width <= 3 && table->height > 2 * table->width)
        reading_note(in, NULL,
                     "Each line was read as a row of costs; a list of edges or of coordinates "
                     "cannot be read");
    if (!table->separator && table->symbol_count == 3 && table->symbols[BLANK].count &&
        table_find(table, "0") && table_find(table, "1"))
        reading_note(in, NULL,
                     "The spaces among the 0s and 1s were read as cells; groups of flags for each "
                     "cell cannot be read");
}

/* Leaves no trace in the report. NULL if the legend gives no maze. */
static maze *build_on_trial(const symbol_table *table, const meanings *key, const headings *around,
                            const reading *in) {
    problem ignored;
    reading unheard = reading_begin(in->options, in->allowed, &ignored);
    maze *grid = build(table, key, around, &unheard);
    reading_free(&unheard);
    return grid;
}

static const double CLOSE_CALL = 3, FOR_WORKING_AS_IT_IS = 3;

/* By how many points the opposite legend beats the inferred one. */
static double lead_of_opposite(const symbol_table *table, const meanings *key,
                               const headings *around, const reading *in) {
    if (key->habit >= HABIT_IS_SURE) return -HABIT_IS_SURE;
    maze *usual = build_on_trial(table, key, around, in), *opposite = NULL;
    meanings other = meanings_swapped(table, key);
    /* The symbol of an outer wall needs no weighing. */
    bool swap_keeps_frame = other.marks[*table->cells] == key->marks[*table->cells];
    if (usual && (swap_keeps_frame || !border_is_closed(usual, border_of(usual))))
        opposite = build_on_trial(table, &other, around, in);
    double lead = -HABIT_IS_SURE;
    if (opposite) {
        likeness ours = likeness_of(usual, in), theirs = likeness_of(opposite, in);
        lead = theirs.points - ours.points - key->habit;
        /* What works as most people would read it is given up only for something far better. */
        bool works = ours.is_one_piece || (ours.joins_ends && lead < FOR_WORKING_AS_IT_IS);
        bool stands = !theirs.joins_ends || (works && !theirs.is_framed);
        if (stands && key->habit > 0) lead = fmin(lead, 0);
    }
    maze_release(usual);
    maze_release(opposite);
    return lead;
}

/* The option that asks for this legend. */
static void spell_option(const symbol_table *table, const meanings *key, buffer *out) {
    buffer symbols = {0};
    meanings_spell(table, key, MARK_WALL, &symbols);
    const char *kind = symbols.size ? "wall" : "floor";
    if (!symbols.size) meanings_spell(table, key, MARK_FLOOR, &symbols);
    const char *quote = strchr(buffer_text(&symbols), ' ') ? "\"" : "";
    buffer_printf(out, "%s_chars=%s%s%s (--%s-chars)", kind, quote, symbols.data, quote, kind);
    buffer_free(&symbols);
}

static void note_opposite(const symbol_table *table, const meanings *key, const headings *around,
                          const maze *grid, double lead, reading *in) {
    bool is_against_habit = lead > 0 && key->habit > 0;
    swap_doubt doubt = reading_doubt(in, grid, fabs(lead) < CLOSE_CALL);
    if (doubt == SWAP_UNLIKELY && !is_against_habit) return;
    meanings other = meanings_swapped(table, key);
    buffer how = {0};
    spell_option(table, &other, &how);
    if (is_against_habit) {
        reading_note(in, json_deep_copy(json_object_get(in->members, "swap")),
                     "Walls and floor were read against habit, since that makes the likelier maze; "
                     "for the usual reading, give %s",
                     buffer_text(&how));
    } else {
        maze *opposite = build_on_trial(table, &other, around, in);
        bool is_noted = reading_note_swap(in, doubt, opposite, buffer_text(&how));
        if (!is_noted && doubt == SWAP_IF_SOLVABLE && lead > -HABIT_IS_SURE)
            reading_note(in, json_deep_copy(json_object_get(in->members, "swap")),
                         "No goal can be reached, and the walls are a guess; to swap them with "
                         "the floor, give %s",
                         buffer_text(&how));
        maze_release(opposite);
    }
    buffer_free(&how);
}

static headings headings_round(const row_list *rows, lines text) {
    headings around = {0};
    span first = rows->all[0], last = rows->all[rows->count - 1];
    const char *after = memchr(last.end, '\n', (size_t)(text.end - last.end));
    headings_gather(&around, (lines){text.at, first.margin, 0});
    if (after) headings_gather(&around, (lines){after + 1, text.end, last.number});
    /* In a program, numbers with no name are not about the maze. */
    if (rows->in_literal) around.bare_count = 0;
    return around;
}

static maze *read_table(const symbol_table *table, const headings *around, const codec *asked,
                        reading *in) {
    maze *listed = flags_read(table, around, in);
    if (listed) return listed;
    meanings key;
    if (!headings_check_size(around, table->width, table->height, in->error) ||
        !meanings_infer(table, asked == &lay_codec, &key, in))
        return NULL;
    double lead = lead_of_opposite(table, &key, around, in);
    if (lead > 0) key = meanings_swapped(table, &key);
    bool is_numbers = table->separator || table_find(table, "0") || table_find(table, "1");
    const codec *format = key.is_pacman ? &lay_codec : is_numbers ? &grid_codec : &txt_codec;
    in->format = format->name;
    in->title = format->title;
    meanings_report(table, &key, in);
    maze *grid = build(table, &key, around, in);
    if (!grid) return NULL;
    note_if_cut_short(grid, in);
    note_if_list(table, &key, in);
    note_opposite(table, &key, around, grid, lead, in);
    return grid;
}

static maze *read_symbols(lines text, const codec *asked, reading *in) {
    row_list rows = {0};
    symbol_table table = {0};
    maze *grid = NULL;
    if (rows_find(text, &rows, in)) {
        headings around = headings_round(&rows, text);
        if (table_read(&rows, &around, asked != &grid_codec, &table, in))
            grid = read_table(&table, &around, asked, in);
    }
    free(table.cells);
    free(rows.all);
    return grid;
}

static maze *read_grid(lines text, reading *in) {
    return read_symbols(text, &grid_codec, in);
}

static maze *read_txt(lines text, reading *in) {
    return read_symbols(text, &txt_codec, in);
}

static maze *read_lay(lines text, reading *in) {
    return read_symbols(text, &lay_codec, in);
}

/* So that a title in a box is not taken for a maze of thin walls, above a larger grid. */
static bool is_plain_row(span line) {
    size_t signs = 0;
    for (const char *at = line.at; at < line.end; at++)
        signs += strchr("#%01X*\x88", *at) != NULL;
    return signs >= 2 && !span_count(line, '-') && span_count(line, '|') < 2;
}

static unsigned resemblance(lines sample) {
    return lines_count(sample, is_plain_row);
}

const codec grid_codec = {
    .name = "grid",
    .title = "a grid of values",
    .resemblance = resemblance,
    .read_text = read_grid,
    .media_type = "text/csv; charset=utf-8",
    .extension = "csv",
    .takes = TAKES_LEGEND,
    .drops = DROPS_FEATURES & ~DROPS_COSTS,
    .doubles = true,
    .stream = write_grid,
};

const codec txt_codec = {
    .name = "txt",
    .title = "plain text",
    .read_text = read_txt,
    .media_type = PLAIN_TEXT,
    .extension = "txt",
    .takes = TAKES_LEGEND,
    .drops = DROPS_FEATURES,
    .doubles = true,
    .stream = write_txt,
};

const codec lay_codec = {
    .name = "lay",
    .title = "a Pacman layout",
    .read_text = read_lay,
    .media_type = PLAIN_TEXT,
    .extension = "lay",
    .drops = DROPS_FEATURES & ~DROPS_LOOT,
    .doubles = true,
    .stream = write_lay,
};
