/* Layouts of the Berkeley Pacman projects. Food is the goals, and capsules are loot. */
#include "common/formats/codec.h"
#include "common/formats/drawing.h"

#include <ctype.h>

static mark mark_of(span character) {
    int upper = toupper((unsigned char)*character.at);
    if (upper == '%') return MARK_WALL;
    if (upper == 'P') return MARK_START;
    if (upper == '.') return MARK_GOAL;
    if (upper == 'O') return MARK_LOOT;
    return upper == ' ' || upper == 'G' || isdigit(upper) ? MARK_FLOOR : MARK_UNKNOWN;
}

static const legend key = {mark_of, "% is a wall, a space is floor, P the start, . food, o a "
                                    "capsule, G or a digit a ghost"};

static bool is_walled(span line) {
    return *span_trimmed(line).at == '%';
}

/* Digits alone are a grid of 0 and 1 or a title, not a row of ghosts. */
static unsigned resemblance(lines sample) {
    unsigned rows = drawing_resemblance(sample, &key), walled = lines_count(sample, is_walled);
    return rows < walled ? rows : walled;
}

static bool read_rows(lines rows, maze *grid, problem *error) {
    span row;
    for (cell first = 0; lines_next_filled(&rows, &row); first += grid->width) {
        row = span_trimmed(row);
        if (drawing_row_width(row) != grid->width)
            return span_fail(span_end(row), error, "this row has %zu cells, but the first has %u",
                             drawing_row_width(row), grid->width);
        if (!drawing_read_row(row, &key, grid, first, error)) return false;
    }
    return true;
}

/* A size or a level's number above the maze is no row of ghosts. */
static bool has_more_than_digits(span line) {
    while (line.at < line.end && (isdigit((unsigned char)*line.at) || *line.at == ' '))
        line.at++;
    return line.at < line.end;
}

static maze *read_lay(lines rows, const limits *allowed, problem *error) {
    if (!drawing_find(&rows, &key, error)) return NULL;
    lines_skip_to(&rows, has_more_than_digits);
    size_t width = 0, height = 0;
    span row;
    for (lines ahead = rows; lines_next_filled(&ahead, &row);)
        if (!height++) width = drawing_row_width(span_trimmed(row));
    if (!maze_check_size(width, height, allowed->cells, error)) return NULL;
    maze *grid = maze_new(width, height, false);
    return keep_if(read_rows(rows, grid, error), grid);
}

const codec lay_codec = {
    .name = "lay",
    .title = "a Pacman layout",
    .resemblance = resemblance,
    .read_text = read_lay,
    .media_type = PLAIN_TEXT,
    .extension = "lay",
    .drops = DROPS_MASK | DROPS_COSTS | DROPS_MOVES | DROPS_ROOMS,
    .doubles = true,
    .stream = write_lay,
};
