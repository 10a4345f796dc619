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

const codec txt_codec = {
    .name = "txt",
    .title = "plain text",
    .resemblance = resemblance,
    .read_text = read_txt,
    .media_type = PLAIN_TEXT,
    .extension = "txt",
    .takes = TAKES_LEGEND,
    .drops = DROPS_FEATURES,
    .doubles = true,
    .stream = write_txt,
};
