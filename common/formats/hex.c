/* A hex digit for each cell's walls (north 1, east 2, south 4, west 8), as in 42's A-Maze-ing.
 * The entry and the exit follow as x,y. */
#include "common/formats/codec.h"
#include "common/formats/headings.h"
#include "common/formats/walls.h"

#include <ctype.h>

static bool is_separator(char character) {
    return character == ' ' || character == ',' || character == '\t';
}

/* Between separators, 10 to 15 stand for a to f. */
static bool is_decimal(span line) {
    if (span_size(line) < 2 || line.at[0] != '1' || line.at[1] < '0' || line.at[1] > '5')
        return false;
    bool follows_one = line.at > line.margin && is_separator(line.at[-1]);
    return span_size(line) == 2
               ? follows_one
               : is_separator(line.at[2]) && (follows_one || line.at == line.margin);
}

/* Passes over separators. Returns -1 at the end, or at any other character. */
static int take_digit(span *line) {
    while (line->at < line->end && is_separator(*line->at))
        line->at++;
    if (line->at == line->end || !isxdigit((unsigned char)*line->at)) return -1;
    if (is_decimal(*line)) return 10 + (line->at += 2)[-1] - '0';
    int digit = tolower((unsigned char)*line->at++);
    return isdigit(digit) ? digit - '0' : digit - 'a' + 10;
}

typedef struct {
    size_t width;      /* 0 if it is not all hex digits */
    size_t mismatches; /* of neighbours, about the wall between them */
    size_t open[4];    /* of its cells, by side; east and west only at its ends */
} tally;

static tally tally_of(span line) {
    tally seen = {0};
    int previous = 0;
    for (int walls; (walls = take_digit(&line)) >= 0; previous = walls) {
        if (seen.width++)
            seen.mismatches += (previous >> EAST & 1) != (walls >> WEST & 1);
        else
            seen.open[WEST] = !(walls & 1 << WEST);
        seen.open[NORTH] += !(walls & 1 << NORTH);
        seen.open[SOUTH] += !(walls & 1 << SOUTH);
        seen.open[EAST] = !(walls & 1 << EAST);
    }
    return span_size(line) ? (tally){0} : seen;
}

/* Other grids of digits do not have a wall along the top that their neighbours agree on. */
static bool is_top(span line) {
    tally seen = tally_of(line);
    size_t gaps = seen.open[NORTH] + seen.open[WEST] + seen.open[EAST];
    if (seen.open[WEST] && seen.open[EAST]) return false;
    return seen.width >= 2 && seen.mismatches * 8 <= seen.width && gaps * 4 <= seen.width &&
           gaps <= 2;
}

static bool take_row(lines *text, size_t width, span *row) {
    lines ahead = *text;
    if (!lines_next_filled(&ahead, row) || tally_of(*row).width != width) return false;
    /* Under a bottom wall and a blank line, such a line is the entry or the moves. */
    if (row->number > text->number + 1 && (span_count(*row, ',') == 1 || tally_of(*row).open[WEST]))
        return false;
    *text = ahead;
    return true;
}

static size_t find_rows(lines *text, size_t *width, size_t *mismatches) {
    size_t height = 0;
    span row;
    if (!lines_skip_to(text, is_top)) return 0;
    lines rest = *text;
    lines_next(&rest, &row);
    *width = tally_of(row).width;
    for (rest = *text; take_row(&rest, *width, &row); height++) {
        tally seen = tally_of(row);
        *mismatches += seen.mismatches + (seen.open[WEST] && seen.open[EAST] ? seen.width : 0);
    }
    return height;
}

static unsigned resemblance(lines sample) {
    size_t width = 0, mismatches = 0, height = find_rows(&sample, &width, &mismatches);
    bool is_clear = height * width >= 4 && mismatches * 16 <= height * width;
    return is_clear && height > 1 ? UNMISTAKABLE : 0;
}

static bool read_rows(lines *text, maze *grid, problem *error) {
    span row = {0}, next;
    for (cell at = 0; at < grid->cell_count && take_row(text, grid->width, &row);) {
        span digits = row;
        for (int walls; (walls = take_digit(&digits)) >= 0;)
            walls_put(grid, at++, (unsigned)walls);
    }
    lines ahead = *text;
    if (tally_of(row).open[SOUTH] > 1 + (grid->width > 8))
        return span_fail(
            lines_next(&ahead, &next) && span_size(next) ? next : span_end(row), error,
            "expected a row of %u hex digits, since the last has no bottom wall; the file "
            "looks cut short",
            grid->width);
    cell at;
    direction side;
    return !walls_find_one_sided(grid, &at, &side) ||
           problem_set(
               error, PROBLEM_MALFORMED,
               "cell %u,%u has a wall to the %s, but its neighbour has none to the %s; both "
               "cells of a wall must have it",
               maze_x(grid, at), maze_y(grid, at), side_names[side], side_names[opposite(side)]);
}

static maze *read_hex(lines text, reading *in) {
    lines rows = text;
    size_t width = 0, mismatches = 0, height = find_rows(&rows, &width, &mismatches);
    if (!height) {
        problem_set(in->error, PROBLEM_MALFORMED,
                    "no row of hex digits has the top wall of a maze");
        return NULL;
    }
    if (!maze_check_size(width, height, in->allowed->cells, in->error)) return NULL;
    headings around = {0};
    headings_gather(&around, (lines){text.at, rows.at, 0});
    maze *grid = maze_new(width, height, false);
    if (!read_rows(&rows, grid, in->error)) return keep_if(false, grid);
    headings_gather(&around, rows);
    headings_place_ends(&around, true, grid, in);
    return grid;
}

const codec hex_codec = {
    .name = "hex-digits",
    .title = "a hex digit for each cell's walls",
    .resemblance = resemblance,
    .read_text = read_hex,
};
