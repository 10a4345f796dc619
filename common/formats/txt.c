/* Plain text, one character a cell, as in Harvard's CS50 and most courses. */
#include "common/base/memory.h"
#include "common/formats/blocks.h"
#include "common/formats/codec.h"
#include "common/formats/drawing.h"

#include <stdlib.h>

static mark mark_of(span character) {
    bool is_block = span_is(character, "\u2588") || span_is(character, "\xdb"); /* as in DOS */
    if (*character.at == '#' || is_block) return MARK_WALL;
    if (*character.at == ' ' || *character.at == '.') return MARK_FLOOR;
    return mark_of_letter(*character.at);
}

static const legend key = {
    mark_of, "# is a wall, a space or . is floor, A or S the start, B, E or G a goal"};

static unsigned resemblance(lines sample) {
    return drawing_resemblance(sample, &key);
}

typedef struct {
    size_t width, height, indent;
    bool double_spaced;
} extent;

/* Spaces are floor, unless every row starts with just the same number of them. */
static extent measure(lines rows) {
    extent size = {.double_spaced = true};
    for (span row; lines_next(&rows, &row); size.height++) {
        size.double_spaced &= (span_size(row) == 0) == (size.height % 2 == 1);
        if (!span_size(row)) continue;
        size_t indent = (size_t)(span_trimmed(row).at - row.at);
        size.indent = !size.height || indent == size.indent ? indent : 0;
        size.width = GREATER(size.width, drawing_row_width(row));
    }
    size.width -= size.indent;
    size.double_spaced &= size.height >= 7;
    return size;
}

static maze *read_txt(lines rows, const limits *allowed, problem *error) {
    if (!drawing_find(&rows, &key, error)) return NULL;
    extent size = measure(rows);
    if (size.double_spaced) {
        problem_set(error, PROBLEM_MALFORMED,
                    "line %u, column 1: every second line is blank; delete those lines, or put a "
                    ". in each if they are open rows",
                    rows.number + 2);
        return NULL;
    }
    if (!maze_check_size(size.width, size.height, allowed->cells, error)) return NULL;
    maze *grid = maze_new(size.width, size.height, false);
    bool read = true;
    span row;
    for (cell first = 0; read && lines_next(&rows, &row); first += grid->width) {
        row.at += LESSER(size.indent, span_size(row));
        read = drawing_read_row(row, &key, grid, first, error);
    }
    return keep_if(read, grid);
}

static bool has_open_edge(const blocks *view) {
    const uint8_t *last_row = view->squares + (size_t)(view->height - 1) * view->width;
    for (size_t x = 0; x < view->width; x++)
        if (view->squares[x] || last_row[x]) return true;
    for (const uint8_t *row = view->squares; row < last_row; row += view->width)
        if (row[0] || row[view->width - 1]) return true;
    return false;
}

static bool write_txt(const maze *grid, const export_options *options, const limits *allowed,
                      buffer *out, problem *error) {
    (void)options;
    blocks view;
    if (!blocks_of(grid, allowed, &view, error)) return false;
    /* Spaces at the edge would be trimmed away. */
    uint8_t floor = has_open_edge(&view) ? '.' : ' ';
    for (size_t i = 0; i < (size_t)view.width * view.height; i++)
        view.squares[i] = view.squares[i] == BLOCKED ? '#' : floor;
    for (uint32_t i = 0; i < grid->goal_count; i++)
        view.squares[blocks_square(&view, grid->goals[i])] = 'B';
    view.squares[blocks_square(&view, grid->start)] = 'A';
    for (size_t y = 0; y < view.height; y++) {
        buffer_add(out, view.squares + y * view.width, view.width);
        buffer_add_char(out, '\n');
    }
    free(view.squares);
    return true;
}

const codec txt_codec = {
    .name = "txt",
    .title = "plain text",
    .resemblance = resemblance,
    .read_text = read_txt,
    .media_type = "text/plain; charset=utf-8",
    .extension = "txt",
    .write = write_txt,
};
