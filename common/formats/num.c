/* Mazes of the mms simulator: a line "X Y N E S W" for each cell, counted from the bottom left.
 * And those of pyamaze: "(row, column)",E,W,N,S from 1 at the top left, in which 1 is open. */
#include "common/base/digits.h"
#include "common/base/memory.h"
#include "common/formats/codec.h"
#include "common/formats/walls.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 6, FIRST = 4, SECOND };

typedef struct {
    unsigned
        columns[COLUMNS]; /* what each number is: a side, or else the first or second coordinate */
    uint32_t wall, origin;
    bool rows_first; /* and counted from the top */
    const char *valid;
} listing;

static const listing mms = {{FIRST, SECOND, NORTH, EAST, SOUTH, WEST},
                            1,
                            0,
                            false,
                            "a line is X Y N E S W, with 1 for a wall and 0 for none"};
static const listing pyamaze = {{FIRST, SECOND, EAST, WEST, NORTH, SOUTH},
                                0,
                                1,
                                true,
                                "a line is \"(row, column)\",E,W,N,S, with 1 for an open side"};

typedef struct {
    uint32_t x, y;
    unsigned walls;
} entry;

static span take_number(span *line) {
    while (line->at < line->end && strchr(" \t,;\"()", *line->at))
        line->at++;
    span taken = *line;
    while (line->at < line->end && !strchr(" \t,;\"()", *line->at))
        line->at++;
    taken.end = line->at;
    return taken;
}

static bool read_entry(span line, const listing *kind, entry *found, problem *error) {
    uint32_t numbers[COLUMNS] = {0};
    for (int i = 0; i < COLUMNS; i++) {
        span word = take_number(&line);
        uint32_t *number = &numbers[kind->columns[i]];
        if (!span_size(word))
            return span_fail(word, error, "a number is missing, as in a file that is cut short; %s",
                             kind->valid);
        if (!span_to_count(word, number) ||
            (kind->columns[i] >= FIRST ? *number - kind->origin >= MAZE_MAX_SIDE : *number > 1))
            return span_fail(word, error, "unexpected \"%.*s\"; %s", SPAN_QUOTED(word),
                             kind->valid);
    }
    *found = (entry){numbers[FIRST + kind->rows_first] - kind->origin,
                     numbers[SECOND - kind->rows_first] - kind->origin, 0};
    for (int i = 0; i < 4; i++)
        found->walls |= (unsigned)(numbers[i] == kind->wall) << i;
    span extra = take_number(&line);
    return !span_size(extra) || !isdigit((unsigned char)*extra.at) ||
           span_fail(extra, error, "too many numbers; %s", kind->valid);
}

/* A cell as the file names it. */
static point name_of(const listing *kind, const maze *grid, cell at) {
    point place = maze_point(grid, at);
    return kind->rows_first ? (point){place.y + kind->origin, place.x + kind->origin}
                            : (point){place.x, grid->height - 1 - place.y};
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
        if (!is_entry(line) || !read_entry(line, &mms, &found, &ignored)) continue;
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
static bool read_entries(lines text, const listing *kind, maze *grid, uint32_t *line_of,
                         problem *error) {
    entry found = {0};
    for (span line; lines_next_filled(&text, &line);) {
        if (!is_entry(line) || !read_entry(line, kind, &found, error)) continue;
        cell at = maze_cell(grid, found.x, kind->rows_first ? found.y : grid->height - 1 - found.y);
        if (line_of[at])
            return span_fail(line, error, "cell %u %u was already given on line %u",
                             name_of(kind, grid, at).x, name_of(kind, grid, at).y, line_of[at]);
        line_of[at] = line.number;
        walls_put(grid, at, found.walls);
    }
    cell at;
    for (at = 0; at < grid->cell_count; at++)
        if (!line_of[at])
            return problem_set(
                error, PROBLEM_MALFORMED,
                "no line gives cell %u %u of the %ux%u maze, so the file may be cut short",
                name_of(kind, grid, at).x, name_of(kind, grid, at).y, grid->width, grid->height);
    direction side;
    if (walls_find_one_sided(grid, &at, &side))
        return span_fail((span){.number = line_of[at]}, error,
                         "this cell has a wall to the %s, but its neighbour on line %u has none to "
                         "the %s; both cells of a wall must have it",
                         side_names[side], line_of[maze_neighbour(grid, at, side)],
                         side_names[opposite(side)]);
    return true;
}

static maze *read_listing(lines text, const listing *kind, reading *in) {
    uint32_t width = 0, height = 0;
    entry found = {0};
    span line;
    for (lines ahead = text; lines_next_filled(&ahead, &line);) {
        bool is_fragment = width && isdigit((unsigned char)*line.at) && !span_is_prose(line);
        if (!is_entry(line) && !is_fragment) continue;
        if (!read_entry(line, kind, &found, in->error)) return NULL;
        width = GREATER(width, found.x + 1);
        height = GREATER(height, found.y + 1);
    }
    if (!width) {
        problem_set(in->error, PROBLEM_MALFORMED, "there are no cells; %s", kind->valid);
        return NULL;
    }
    if (!maze_check_size(width, height, in->allowed->cells, in->error)) return NULL;
    maze *grid = maze_new(width, height, false);
    uint32_t *line_of = xcalloc(grid->cell_count, sizeof *line_of);
    bool read = read_entries(text, kind, grid, line_of, in->error);
    free(line_of);
    return keep_if(read, grid);
}

static maze *read_num(lines text, reading *in) {
    maze *grid = read_listing(text, &mms, in);
    if (grid) assume_mouse_ends(grid, in);
    return grid;
}

/* It names the cell and the four sides, in any order. */
static bool read_header(span line, listing *kind) {
    static const char *const names[] = {"N", "E", "S", "W", [FIRST] = "cell"};
    unsigned seen = 0;
    for (size_t column = 0; column < COLUMNS;) {
        span word = take_number(&line);
        unsigned role = 0;
        while (role <= FIRST && !span_is(word, names[role]))
            role++;
        if (role > FIRST || seen >> role & 1) return false;
        seen |= 1U << role;
        kind->columns[column++] = role;
        if (role == FIRST) kind->columns[column++] = SECOND;
    }
    return true;
}

static bool is_pyamaze_header(span line) {
    listing ignored;
    return read_header(line, &ignored);
}

static maze *read_pyamaze(lines text, reading *in) {
    listing kind = pyamaze;
    lines ahead = text;
    span header;
    if (lines_skip_to(&ahead, is_pyamaze_header) && lines_next(&ahead, &header))
        read_header(header, &kind);
    maze *grid = read_listing(text, &kind, in);
    if (!grid) return NULL;
    grid->start = grid->cell_count - 1;
    maze_add_goal(grid, 0);
    grid->start_assumed = grid->goals_assumed = true;
    reading_found(in, "it runs from the bottom right to the top left");
    return grid;
}

static unsigned pyamaze_resemblance(lines sample) {
    return lines_count(sample, is_pyamaze_header) ? UNMISTAKABLE : 0;
}

const codec pyamaze_codec = {
    .name = "pyamaze",
    .title = "a pyamaze CSV file",
    .resemblance = pyamaze_resemblance,
    .read_text = read_pyamaze,
};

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
