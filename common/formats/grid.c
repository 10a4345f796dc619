/* A grid of symbols, whatever parts or wraps them: plain text, CSV, a literal, a Pacman layout.
 *
 *     text -> rows -> a table of symbols -> their meanings -> cells -> the ends that are left
 */
#include "common/formats/border.h"
#include "common/formats/codec.h"
#include "common/formats/headings.h"
#include "common/formats/marks.h"
#include "common/formats/meanings.h"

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

/* Two gaps are the ends. Where one end is named, a gap that it does not lie in is the other. */
static void place_ends_in_gaps(maze *grid, reading *in) {
    bool has_start = grid->start != NO_CELL, has_goal = grid->goal_count > 0;
    if ((has_start && has_goal) || grid->width < 3 || grid->height < 3) return;
    border edge = border_of(grid);
    if (!has_start && !has_goal) {
        if (!border_has_two_doors(edge)) return;
        grid->start = edge.first;
        maze_add_goal(grid, edge.last);
        in->guessed |= GUESSED_START | GUESSED_GOALS;
        reading_found(in, "the two gaps in the border are the ends");
        return;
    }
    cell named = has_start ? grid->start : grid->goals[0];
    cell other = edge.first == named ? edge.last : edge.first;
    bool is_in_gap = edge.first == named || edge.last == named;
    if (!border_is_wall(edge) || edge.gaps != 1U + is_in_gap || edge.length - edge.blocked > 2)
        return;
    if (has_start)
        maze_add_goal(grid, other);
    else
        grid->start = other;
    in->guessed |= has_start ? GUESSED_GOALS : GUESSED_START;
    reading_found(in, "the gap in the border is the %s", has_start ? "goal" : "start");
}

static maze *build(const symbol_table *table, const meanings *key, const headings *around,
                   reading *in) {
    maze *grid = place_cells(table, key, in->error);
    if (!grid) return NULL;
    headings_place_ends(around, false, grid, in);
    place_ends_in_gaps(grid, in);
    return grid;
}

static uint32_t count_open(const maze *grid, cell first, uint32_t count, uint32_t stride) {
    uint32_t open = 0;
    for (uint32_t i = 0; i < count; i++)
        open += grid->terrain[first + i * stride] != BLOCKED;
    return open;
}

static void note_if_cut_short(const maze *grid, reading *in) {
    uint32_t width = grid->width, height = grid->height;
    if (width < 5 || height < 2) return;
    uint32_t elsewhere = count_open(grid, 0, width, 1) + count_open(grid, 0, height, width) +
                         count_open(grid, width - 1, height, width);
    uint32_t below = count_open(grid, grid->cell_count - width, width, 1);
    if (elsewhere <= 2 && below > 2 && below * 4 > width)
        reading_note(
            in, NULL,
            "The maze has a wall on every side but the bottom, so the file may be cut short");
}

/* Four flags a line, and a line for each cell of a square. Nothing tells the order of the sides. */
static void note_if_list_of_walls(const symbol_table *table, reading *in) {
    uint32_t side = 3;
    while (side * side < table->height)
        side++;
    const table_symbol *zero = table_find(table, "0"), *one = table_find(table, "1");
    if (table->width == 4 && side * side == table->height && zero && one &&
        zero->count + one->count == 4 * table->height)
        reading_note(in, NULL,
                     "If each line is the four walls of a cell in a %ux%u maze, save it as pyamaze "
                     "does, under the heading cell,E,W,N,S",
                     side, side);
}

static void weigh_swap(const symbol_table *table, const meanings *key, const headings *around,
                       const maze *grid, reading *in) {
    border edge = border_of(grid);
    /* In a small grid with no ends, a border that is mostly wall may be chance. */
    bool may_be_chance =
        grid->start == NO_CELL && edge.gaps && (grid->width < 5 || grid->height < 5);
    bool is_walled = edge.gaps <= 2 && border_is_wall(edge) && !may_be_chance;
    const table_symbol *zero = table_find(table, "0");
    bool is_unusual =
        zero && key->marks[zero - table->symbols] == MARK_WALL && table_find(table, "1");
    bool has_usual_floor = table->symbols[BLANK].count || table_find(table, ".");
    swap_doubt doubt = reading_doubt(in, grid,
                                     !key->walls_are_certain && !key->has_costs &&
                                         !has_usual_floor && (!is_walled || is_unusual));
    if (doubt == SWAP_UNLIKELY) return;

    problem ignored;
    reading unheard = reading_begin(in->options, in->allowed, &ignored);
    meanings other = meanings_swapped(table, key);
    maze *swapped = build(table, &other, around, &unheard);
    buffer walls = {0}, how = {0};
    meanings_spell(table, &other, MARK_WALL, &walls);
    const char *quote = strchr(buffer_text(&walls), ' ') ? "\"" : "";
    buffer_printf(&how, "wall_chars=%s%s%s (--wall-chars)", quote, walls.data, quote);
    reading_note_swap(in, doubt, swapped, buffer_text(&how));
    buffer_free(&walls);
    buffer_free(&how);
    maze_release(swapped);
    reading_free(&unheard);
}

/* As in "rat in a maze": there is no outer wall, the first corner is a 1, and only the ones lead
 * from it to the goal. */
static bool ones_are_open(const symbol_table *table, const meanings *key, const headings *around,
                          const reading *in) {
    if (key->walls_are_certain || key->has_costs ||
        strcmp(table->symbols[*table->cells].text, "1") != 0 ||
        key->marks[*table->cells] != MARK_WALL || in->options->ends.has_start ||
        in->options->ends.goal_count)
        return false;
    problem ignored;
    reading unheard = reading_begin(in->options, in->allowed, &ignored);
    meanings other = meanings_swapped(table, key);
    maze *usual = build(table, key, around, &unheard), *swapped = NULL;
    if (usual && usual->start == NO_CELL && !border_is_nearly_closed(border_of(usual)) &&
        !reading_can_solve(in, usual))
        swapped = build(table, &other, around, &unheard);
    bool are_open = swapped && (swapped->goal_count || swapped->terrain[swapped->cell_count - 1]) &&
                    reading_can_solve(in, swapped);
    maze_release(usual);
    maze_release(swapped);
    reading_free(&unheard);
    return are_open;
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
    meanings key;
    if (!headings_check_size(around, table->width, table->height, in->error) ||
        !meanings_infer(table, asked == &lay_codec, &key, in))
        return NULL;
    if (ones_are_open(table, &key, around, in)) {
        key = meanings_swapped(table, &key);
        reading_note(
            in, json_pack("{ss ss}", "wall_chars", "1", "floor_chars", "0"),
            "1 was read as floor, since only then is there a way from the corner. If it is a "
            "wall, and the maze has no solution, give wall_chars=1 (--wall-chars)");
    }
    bool is_numbers = table->separator || table_find(table, "0") || table_find(table, "1");
    const codec *format = key.is_pacman ? &lay_codec : is_numbers ? &grid_codec : &txt_codec;
    in->format = format->name;
    in->title = format->title;
    meanings_report(table, &key, in);
    maze *grid = build(table, &key, around, in);
    if (!grid) return NULL;
    note_if_cut_short(grid, in);
    note_if_list_of_walls(table, in);
    weigh_swap(table, &key, around, grid, in);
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
