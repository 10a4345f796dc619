/* Reads the walls and the ends of a drawing whose layout is known. */
#include "common/base/memory.h"
#include "common/formats/border.h"
#include "common/formats/codec.h"
#include "common/formats/headings.h"
#include "common/formats/marks.h"
#include "common/formats/strokes.h"
#include "common/formats/walls.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    stroke_layout layout;
    maze *grid;
    reading *in;
    uint32_t gaps, gaps_in_line; /* in the outer wall; in the line of posts last read */
    cell first_gap, last_gap;
    span unknown; /* the first sign in a cell that means nothing */
} reader;

/* Missing characters are spaces, since the ends of lines get trimmed. */
static unsigned take_stroke(span *line, span *character) {
    *character = span_take_character(line);
    return span_size(*character) ? stroke_of(*character) : 0;
}

static bool refuse(const reader *from, span character, const char *expected) {
    if (!span_size(character))
        return span_fail(character, from->in->error, "the line ends too soon; expected %s",
                         expected);
    return span_fail(character, from->in->error, "expected %s, not \"%.*s\"", expected,
                     SPAN_QUOTED(character));
}

static mark mark_of(const reader *from, span character) {
    const read_options *options = from->in->options;
    if (!span_size(character) || *character.at == ' ') return MARK_UNKNOWN;
    for (mark kind = MARK_START; from->in->used_legend && kind <= MARK_LOOT; kind++)
        if (memmem(options->legend.of[kind], strlen(options->legend.of[kind]), character.at,
                   span_size(character)))
            return kind;
    int upper = toupper((unsigned char)*character.at);
    mark usual = upper == 'P'   ? MARK_START
                 : upper == 'F' ? MARK_GOAL
                                : mark_of_letter(*character.at);
    return from->in->used_legend && *options->legend.of[usual] ? MARK_UNKNOWN : usual;
}

static void add_gap(reader *from, uint32_t x, uint32_t y) {
    cell at = maze_cell(from->grid, x, y);
    from->first_gap = LESSER(from->first_gap, at);
    from->last_gap = GREATER(from->last_gap, at);
    from->gaps++;
}

/* A marker may stand in a cell, or in a gap beside it. */
static bool place(reader *from, span character, uint32_t x, uint32_t y) {
    maze *grid = from->grid;
    cell at = maze_cell(grid, LESSER(x, grid->width - 1), LESSER(y, grid->height - 1));
    return mark_place(grid, at, mark_of(from, character), character, from->in->error);
}

static bool skip_margin(const reader *from, span *line) {
    span character;
    for (size_t column = 0; column < from->layout.left; column++)
        if (take_stroke(line, &character))
            return refuse(from, character, "the same indent as the top line");
    return true;
}

static bool check_end(const reader *from, span rest) {
    rest = span_trimmed(rest);
    return !span_size(rest) ||
           refuse(from, span_take_character(&rest), "the line to end where the top line does");
}

/* Between two posts of the line north of row `y`. Any sign but a marker is a wall, as in mms. */
static bool read_level_wall(reader *from, span *line, uint32_t x, uint32_t y, bool *is_wall) {
    const stroke_layout *layout = &from->layout;
    for (size_t i = 1; i < layout->pitch; i++) {
        span character;
        unsigned stroke = take_stroke(line, &character);
        bool is_marker = mark_of(from, character) != MARK_UNKNOWN;
        if (is_marker && !(layout->is_underscores && y) && !place(from, character, x, y))
            return false;
        bool is_drawn = layout->is_underscores ? stroke == UNDERSCORE : stroke && !is_marker;
        if (layout->has_posts && i > 1 && is_drawn != *is_wall && !is_marker)
            return refuse(from, character, "a whole wall (---) or a whole gap");
        if (layout->has_posts ? i == 1 : i == layout->pitch / 2) *is_wall = is_drawn;
    }
    return true;
}

static bool read_posts(reader *from, span line, uint32_t y) {
    maze *grid = from->grid;
    from->gaps_in_line = 0;
    if (!skip_margin(from, &line)) return false;
    for (uint32_t x = 0;; x++) {
        span character;
        unsigned post = take_stroke(&line, &character);
        if (from->layout.has_posts && (!span_size(character) || post == OTHER_SIGN))
            return refuse(from, character, "a post (o or +)");
        if (x == grid->width) return check_end(from, line);
        bool is_wall = post & 1 << EAST;
        if (!read_level_wall(from, &line, x, y, &is_wall)) return false;
        from->gaps_in_line += !is_wall;
        if (!is_wall && (!y || y == grid->height)) add_gap(from, x, y ? y - 1 : 0);
        if (is_wall && y < grid->height) maze_set_wall(grid, maze_cell(grid, x, y), NORTH, true);
    }
}

static bool read_inside(reader *from, span *line, uint32_t x, uint32_t y, bool has_walls) {
    for (size_t i = 1; i < from->layout.pitch; i++) {
        span character;
        unsigned stroke = take_stroke(line, &character);
        if (stroke & UPRIGHT) return refuse(from, character, "S, G or a space in a cell");
        if (!stroke || (has_walls && stroke != OTHER_SIGN)) continue;
        if (mark_of(from, character) == MARK_UNKNOWN && !from->unknown.at)
            from->unknown = character;
        if (!(has_walls && !from->layout.is_underscores) && !place(from, character, x, y))
            return false;
    }
    return true;
}

/* The upright walls of row `y`, and its markers. A line of posts may show them too. */
static bool read_cells(reader *from, span line, uint32_t y, bool is_post_line, bool counts_gaps) {
    maze *grid = from->grid;
    if (!skip_margin(from, &line)) return false;
    for (uint32_t x = 0;; x++) {
        span character;
        unsigned stroke = take_stroke(&line, &character);
        bool is_marker = mark_of(from, character) != MARK_UNKNOWN;
        if (is_marker && !place(from, character, x, y)) return false;
        bool is_wall = is_post_line || from->layout.is_underscores ? stroke & 1 << SOUTH
                                                                   : stroke && !is_marker;
        if (!is_wall && counts_gaps && (!x || x == grid->width)) add_gap(from, x ? x - 1 : 0, y);
        if (x == grid->width) return check_end(from, line);
        if (is_wall) maze_set_wall(grid, maze_cell(grid, x, y), WEST, true);
        if (!read_inside(from, &line, x, y, is_post_line)) return false;
    }
}

static bool read_lines(reader *from) {
    const stroke_layout *layout = &from->layout;
    uint32_t y = 0, top_gaps = 0, cell_lines = 0, height = from->grid->height;
    bool is_compact = layout->line_pitch == 1 && !layout->is_underscores;
    lines text = layout->text;
    span line = {0};
    for (size_t index = 0; lines_next_filled(&text, &line); index++) {
        bool is_posts = strokes_is_post_line(layout, line, index);
        if (!is_posts && y > height)
            return span_fail(span_end(line), from->in->error,
                             "the file is cut short: it ends before the bottom line of posts");
        if (y && (!is_posts || layout->is_underscores) &&
            !read_cells(from, line, y - 1, is_posts, !cell_lines++))
            return false;
        if (!is_posts) continue;
        /* A row with no walls at all is a blank line. Under a whole wall, that parts two mazes. */
        if (y && !cell_lines && !from->gaps_in_line)
            return span_fail(line, from->in->error,
                             "expected a line of cells above this one; a file holds one maze");
        if (y && !cell_lines) from->gaps += 2;
        if (!read_posts(from, line, y)) return false;
        cell_lines = is_compact;
        if (is_compact && y < height && !read_cells(from, line, y, true, true)) return false;
        if (!y++) top_gaps = from->gaps_in_line;
    }
    /* A bottom line full of gaps under a whole top one, with the start missing too, is an inner
     * one. */
    if (from->grid->start == NO_CELL && top_gaps <= 1 && from->gaps_in_line > 2)
        return span_fail(
            line, from->in->error,
            "the last line has %u gaps, so the file looks cut short; end it with the bottom wall",
            from->gaps_in_line);
    return true;
}

static void settle_ends(reader *from, lines text) {
    maze *grid = from->grid;
    headings around = {0};
    headings_gather(&around, (lines){text.at, from->layout.text.at, 0});
    headings_gather(&around, (lines){from->layout.text.end, text.end, 0});
    if (around.bare_count < 4) around.bare_count = 0;
    headings_place_ends(&around, false, grid, from->in);
    if (grid->start == NO_CELL && !grid->goal_count && from->gaps == 2) {
        border_take_doors(grid, from->first_gap, from->last_gap, from->in);
    } else if (from->layout.has_posts &&
               strchr("oO+", from->layout.text.at[strspn(from->layout.text.at, " \t\n")])) {
        assume_mouse_ends(grid, from->in);
    }
}

maze *strokes_read(lines text, reading *in) {
    reader from = {.in = in, .first_gap = NO_CELL};
    if (!strokes_find(text, &from.layout) || !from.layout.height) {
        problem_set(in->error, PROBLEM_MALFORMED,
                    "a maze starts and ends with a line of posts, such as o---o---o, and its posts "
                    "stand at even distances; the file may be cut short");
        return NULL;
    }
    if (!maze_check_size(from.layout.width, from.layout.height, in->allowed->cells, in->error))
        return NULL;
    in->used_legend = !in->options->legend_may_be_output;
    from.grid = maze_new(from.layout.width, from.layout.height, false);
    if (!read_lines(&from)) return keep_if(false, from.grid);
    if (from.unknown.at)
        reading_note(in, NULL,
                     "Signs such as \"%.*s\" on line %u were read as empty cells; start_chars, "
                     "goal_chars and loot_chars give them a meaning",
                     SPAN_QUOTED(from.unknown), from.unknown.number);
    settle_ends(&from, text);
    return from.grid;
}
