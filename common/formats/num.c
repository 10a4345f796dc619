/* Mazes of the mms simulator: a line "X Y N E S W" for each cell, counted from the bottom left. */
#include "common/base/digits.h"
#include "common/base/memory.h"
#include "common/formats/codec.h"
#include "common/formats/walls.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define VALID "a line is X Y N E S W, with 1 for a wall and 0 for none"

enum { COLUMNS = 6 };

typedef struct {
    uint32_t x, y;
    unsigned walls;
} entry;

static span take_number(span *line) {
    while (line->at < line->end && strchr(" \t,;\"", *line->at))
        line->at++;
    span taken = *line;
    while (line->at < line->end && !strchr(" \t,;\"", *line->at))
        line->at++;
    taken.end = line->at;
    return taken;
}

static bool read_entry(span line, entry *found, problem *error) {
    uint32_t numbers[COLUMNS];
    for (int i = 0; i < COLUMNS; i++) {
        span word = take_number(&line);
        if (!span_size(word)) return span_fail(word, error, "a number is missing; " VALID);
        if (!span_to_count(word, &numbers[i]) || numbers[i] >= (i < 2 ? MAZE_MAX_SIDE : 2))
            return span_fail(word, error, "unexpected \"%.*s\"; " VALID, SPAN_QUOTED(word));
    }
    *found = (entry){numbers[0], numbers[1],
                     numbers[2] << NORTH | numbers[3] << EAST | numbers[4] << SOUTH |
                         numbers[5] << WEST};
    span extra = take_number(&line);
    return !span_size(extra) || span_fail(extra, error, "too many numbers; " VALID);
}

/* Titles, comments and a line with the size are not. */
static bool is_entry(span line) {
    size_t numbers = 0;
    uint32_t number;
    span first = take_number(&line);
    if (!span_size(first) || !isdigit((unsigned char)*first.at)) return false;
    for (span word = first; span_size(word); word = take_number(&line))
        numbers += span_to_count(word, &number);
    return numbers > 3;
}

/* A grid of 0 and 1 may have six columns too, but it repeats the first two, or lacks the outer
 * walls that they would imply. */
static unsigned resemblance(lines sample) {
    unsigned count = 0, beyond_one = 0, corners = 0;
    bool plausible = true;
    problem ignored;
    entry found = {0};
    for (span line; lines_next_filled(&sample, &line);) {
        if (!is_entry(line) || !read_entry(line, &found, &ignored)) continue;
        count++;
        beyond_one += found.x > 1 || found.y > 1;
        if (found.x > 1 || found.y > 1) continue;
        unsigned corner = 1U << (2 * found.x + found.y);
        plausible &= !(corners & corner) && (found.x || found.walls & 1 << WEST) &&
                     (found.y || found.walls & 1 << SOUTH);
        corners |= corner;
    }
    bool is_num = (plausible && corners & 1 && count > 1) || (beyond_one * 2 > count && corners);
    return is_num ? UNMISTAKABLE : 0;
}

/* `line_of` learns which line gave each cell. */
static bool read_entries(lines text, maze *grid, uint32_t *line_of, problem *error) {
    entry found = {0};
    for (span line; lines_next_filled(&text, &line);) {
        if (!is_entry(line) || !read_entry(line, &found, error)) continue;
        cell at = maze_cell(grid, found.x, grid->height - 1 - found.y);
        if (line_of[at])
            return span_fail(line, error, "cell %u %u was already given on line %u", found.x,
                             found.y, line_of[at]);
        line_of[at] = line.number;
        walls_put(grid, at, found.walls);
    }
    cell at;
    for (at = 0; at < grid->cell_count; at++)
        if (!line_of[at])
            return problem_set(
                error, PROBLEM_MALFORMED, "no line gives cell %u %u of the %ux%u maze; " VALID,
                maze_x(grid, at), grid->height - 1 - maze_y(grid, at), grid->width, grid->height);
    direction side;
    if (walls_find_one_sided(grid, &at, &side))
        return span_fail((span){.number = line_of[at]}, error,
                         "this cell has a wall to the %s, but its neighbour on line %u has none to "
                         "the %s; both cells of a wall must have it",
                         side_names[side], line_of[maze_neighbour(grid, at, side)],
                         side_names[opposite(side)]);
    assume_mouse_ends(grid);
    return true;
}

static maze *read_num(lines text, const limits *allowed, problem *error) {
    uint32_t width = 0, height = 0;
    entry found = {0};
    span line;
    for (lines ahead = text; lines_next_filled(&ahead, &line);) {
        bool is_fragment = width && isdigit((unsigned char)*line.at) && !span_is_prose(line);
        if (!is_entry(line) && !is_fragment) continue;
        if (!read_entry(line, &found, error)) return NULL;
        width = GREATER(width, found.x + 1);
        height = GREATER(height, found.y + 1);
    }
    if (!width) {
        problem_set(error, PROBLEM_MALFORMED, "there are no cells; " VALID);
        return NULL;
    }
    if (!maze_check_size(width, height, allowed->cells, error)) return NULL;
    maze *grid = maze_new(width, height, false);
    uint32_t *line_of = xcalloc(grid->cell_count, sizeof *line_of);
    bool read = read_entries(text, grid, line_of, error);
    free(line_of);
    return keep_if(read, grid);
}

/* Column by column from the bottom left, as mms saves them. */
static void write_entry(void *source, uint64_t index, buffer *out) {
    const maze *grid = source;
    uint32_t x = (uint32_t)index / grid->height, y = (uint32_t)index % grid->height;
    unsigned walls = walls_shown(grid, maze_cell(grid, x, grid->height - 1 - y));
    char *end = put_number(buffer_reserve(out, sizeof "65535 65535 1 1 1 1\n"), x);
    *end++ = ' ';
    end = put_number(end, y);
    for (direction side = NORTH; side <= WEST; side++) {
        *end++ = ' ';
        *end++ = walls >> side & 1 ? '1' : '0';
    }
    *end++ = '\n';
    out->size = (size_t)(end - out->data);
}

static bool write_num(const maze *grid, const export_options *options, const limits *allowed,
                      answer *out, problem *error) {
    (void)options, (void)allowed, (void)error;
    answer_add_parts(out, grid, grid->cell_count, write_entry);
    return true;
}

const codec num_codec = {
    .name = "num",
    .title = "an mms .num file",
    .resemblance = resemblance,
    .read_text = read_num,
    .media_type = PLAIN_TEXT,
    .extension = "num",
    .drops = DROPS_FEATURES | DROPS_ENDS | DROPS_BLOCKED,
    .stream = write_num,
};
