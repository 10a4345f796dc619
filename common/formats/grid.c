/* Grids of 0 (floor) and 1 (wall): CSV, digits in rows, or a JSON array of arrays. */
#include "common/formats/codec.h"
#include "common/formats/marks.h"

#include <ctype.h>
#include <string.h>

#define VALID "0 is floor, 1 a wall, A or S the start, B, E or G a goal"

/* The values of one line. With no separator, each character is one. */
typedef struct {
    span rest;
    char separator;
} row;

static bool is_padding(char character) {
    return strchr(" \t,;|\"", character) != NULL;
}

static row row_of(span line) {
    while (line.at < line.end && is_padding(*line.at))
        line.at++;
    while (line.end > line.at && is_padding(line.end[-1]))
        line.end--;
    const char *separator = "\t;|, ";
    while (*separator && !memchr(line.at, *separator, span_size(line)))
        separator++;
    return (row){line, *separator};
}

static span unquoted(span value) {
    value = span_trimmed(value);
    if (span_size(value) && *value.at == '"') value.at++;
    if (span_size(value) && value.end[-1] == '"') value.end--;
    return span_trimmed(value);
}

static bool take_value(row *from, span *value) {
    if (!span_size(from->rest)) return false;
    if (!from->separator || from->separator == ' ') {
        *value = unquoted((from->separator ? span_take_word : span_take_character)(&from->rest));
        return true;
    }
    *value = from->rest;
    const char *end = memchr(value->at, from->separator, span_size(*value));
    if (end) value->end = end;
    from->rest.at = end ? end + 1 : value->end;
    *value = unquoted(*value);
    return true;
}

static mark mark_of_number(double number) {
    if (number == 0) return MARK_FLOOR;
    return number == 1 ? MARK_WALL : MARK_UNKNOWN;
}

static mark mark_of(span value) {
    if (span_size(value) == 1 && isdigit((unsigned char)*value.at))
        return mark_of_number(*value.at - '0');
    if (span_size(value) == 1) return mark_of_letter(*value.at);
    if (span_is(value, "true") || span_is(value, "false"))
        return mark_of_number(span_is(value, "true"));
    double number;
    return span_to_number(value, &number) ? mark_of_number(number) : MARK_UNKNOWN;
}

typedef struct {
    size_t values, bits;
    bool counts_up; /* 0,1,2,… or 1,2,3,…: the numbers of columns */
} tally;

static tally tally_of(span line) {
    tally seen = {.counts_up = true};
    row from = row_of(line);
    uint32_t first = 0, number = 0;
    for (span value; take_value(&from, &value); seen.values++) {
        mark kind = mark_of(value);
        seen.bits += kind == MARK_FLOOR || kind == MARK_WALL;
        seen.counts_up = seen.counts_up && span_to_count(value, seen.values ? &number : &first) &&
                         (!seen.values || number == first + seen.values);
    }
    seen.counts_up &= first <= 1 && seen.values > 2;
    return seen;
}

/* Mostly 0 and 1, so that a row with a slip in it is refused rather than taken for a title. */
static bool is_row(span line) {
    tally seen = tally_of(line);
    return seen.bits && seen.bits * 2 >= seen.values && !seen.counts_up &&
           !span_is(span_take_word(&line), "#");
}

/* A row may start with # too, as a spreadsheet's #N/A does. */
static bool is_comment(span line) {
    return *span_trimmed(line).at == '#' && !is_row(line);
}

static unsigned resemblance(lines sample) {
    return lines_count(sample, is_row);
}

static bool lines_next_values(lines *text, span *line) {
    while (lines_next_filled(text, line))
        if (span_size(row_of(*line).rest) && !is_comment(*line)) return true;
    return false;
}

typedef struct {
    lines rows;
    size_t width, height;
    bool numbered; /* the first column holds row numbers */
} table;

/* Above the rows, a line is a title unless it has as many values as they do, and no words. */
static bool belongs_above(span line, size_t width) {
    tally seen = tally_of(line);
    return seen.values == width && !seen.counts_up && !span_is_prose(line) && seen.bits;
}

/* Below the rows, a line of words is a note unless it is split into as many values as they are. */
static bool is_note(span line, size_t width) {
    if (!span_is_prose(line) || is_row(line)) return false;
    char separator = row_of(line).separator;
    return !separator || separator == ' ' || tally_of(line).values != width;
}

static bool has_row_numbers(const table *found) {
    lines rows = found->rows;
    uint32_t first = 0, number = 0, count = 0;
    for (span line, value; count < found->height && lines_next_values(&rows, &line); count++) {
        row from = row_of(line);
        if (!from.separator || !take_value(&from, &value) || !span_to_count(value, &number))
            return false;
        if (!count) first = number;
        if (number != first + count) return false;
    }
    return first <= 1 && number > 1 && found->width > 1;
}

static table find_table(lines text) {
    table found = {.rows = text};
    span line;
    if (!lines_skip_to(&found.rows, is_row)) return found;
    lines ahead = found.rows;
    lines_next(&ahead, &line);
    uint32_t first_row = line.number;
    found.width = tally_of(line).values;
    for (lines before = text; lines_next_values(&text, &line); before = text) {
        if (line.number < first_row && belongs_above(line, found.width)) found.rows = before;
        if (line.number >= first_row || found.rows.at == before.at) break;
    }
    size_t count = 0;
    for (ahead = found.rows; lines_next_values(&ahead, &line);) {
        count++;
        if (!is_note(line, found.width)) found.height = count;
    }
    found.numbered = has_row_numbers(&found);
    return found;
}

static bool read_row(span line, const table *found, maze *grid, uint32_t y, problem *error) {
    row from = row_of(line);
    span value;
    size_t count = found->numbered && take_value(&from, &value);
    for (; take_value(&from, &value); count++) {
        mark kind = mark_of(value);
        if (!span_size(value)) return span_fail(value, error, "a value is missing; " VALID);
        if (kind == MARK_UNKNOWN)
            return span_fail(value, error, "unexpected \"%.*s\"; " VALID, SPAN_QUOTED(value));
        if (count < found->width &&
            !mark_place(grid, maze_cell(grid, count - found->numbered, y), kind, value, error))
            return false;
    }
    return count == found->width ||
           span_fail(span_end(line), error,
                     "this row has %zu values, but the first has %zu; every cell needs one", count,
                     found->width);
}

static maze *read_text(lines text, const limits *allowed, problem *error) {
    table found = find_table(text);
    if (!found.height) {
        problem_set(error, PROBLEM_MALFORMED, "there are no rows; " VALID);
        return NULL;
    }
    size_t width = found.width - found.numbered;
    if (!maze_check_size(width, found.height, allowed->cells, error)) return NULL;
    maze *grid = maze_new(width, found.height, false);
    bool read = true;
    span line;
    for (uint32_t y = 0; read && y < grid->height && lines_next_values(&found.rows, &line); y++)
        read = read_row(line, &found, grid, y, error);
    return keep_if(read, grid);
}

static bool claims_json(json_t *document) {
    return json_is_array(document);
}

static mark mark_of_json(json_t *value) {
    if (json_is_boolean(value)) return mark_of_number(json_is_true(value));
    if (json_is_number(value)) return mark_of_number(json_number_value(value));
    const char *text = json_string_value(value);
    return text ? mark_of((span){text, text + strlen(text), text, 1}) : MARK_UNKNOWN;
}

static bool read_json_row(json_t *values, maze *grid, uint32_t y, problem *error) {
    if (json_array_size(values) != grid->width)
        return problem_set(error, PROBLEM_INVALID,
                           "row [%u] must be a list of %u values, as the first is", y, grid->width);
    for (uint32_t x = 0; x < grid->width; x++) {
        mark kind = mark_of_json(json_array_get(values, x));
        if (kind == MARK_UNKNOWN)
            return problem_set(error, PROBLEM_INVALID, "the value at [%u][%u] is wrong; " VALID, y,
                               x);
        if (!mark_place(grid, maze_cell(grid, x, y), kind, (span){0}, error))
            return problem_set(error, PROBLEM_INVALID,
                               "the value at [%u][%u] is one too many; a maze has one start and up "
                               "to %d goals",
                               y, x, MAZE_MAX_GOALS);
    }
    return true;
}

static maze *read_json(json_t *rows, const limits *allowed, problem *error) {
    size_t width = json_array_size(json_array_get(rows, 0)), height = json_array_size(rows);
    if (!width) {
        problem_set(error, PROBLEM_INVALID,
                    "expected a list of rows, such as [[0, 1], [0, 0]]; " VALID);
        return NULL;
    }
    if (!maze_check_size(width, height, allowed->cells, error)) return NULL;
    maze *grid = maze_new(width, height, false);
    bool read = true;
    for (uint32_t y = 0; read && y < height; y++)
        read = read_json_row(json_array_get(rows, y), grid, y, error);
    return keep_if(read, grid);
}

const codec grid_codec = {
    .name = "grid",
    .title = "a grid of 0 and 1",
    .resemblance = resemblance,
    .read_text = read_text,
    .claims_json = claims_json,
    .read_json = read_json,
    .media_type = "text/csv; charset=utf-8",
    .extension = "csv",
    .takes = TAKES_LEGEND,
    .drops = DROPS_MASK | DROPS_MOVES | DROPS_ROOMS | DROPS_LOOT,
    .doubles = true,
    .stream = write_grid,
};
