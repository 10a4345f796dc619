#include "common/formats/scenario.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/formats/lines.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum { END_COLUMNS = 5, MAX_NUMBERS = 7 };

#define ROW_FORM "a row is bucket, map, width, height, start x, start y, goal x, goal y, length"

/* A spreadsheet may have put commas or semicolons between the columns, and quotes round them. */
static char separator_of(span line) {
    static const char separators[] = "\t;,";
    for (const char *separator = separators; *separator; separator++) {
        size_t count = 0;
        for (const char *at = line.at; at < line.end; at++)
            count += *at == *separator;
        if (count > END_COLUMNS) return *separator;
    }
    return ' ';
}

static bool is_padding(char character, char separator) {
    return character == separator || character == '"' || isspace((unsigned char)character);
}

static span without_padding(span line, char separator) {
    while (line.at < line.end && is_padding(*line.at, separator))
        line.at++;
    while (line.end > line.at && is_padding(line.end[-1], separator))
        line.end--;
    return line;
}

/* Columns are taken from the right, because the map's path may hold spaces. */
static span take_last_column(span *line, char separator) {
    span column = *line = without_padding(*line, separator);
    while (line->end > line->at && !is_padding(line->end[-1], separator))
        line->end--;
    column.at = line->end;
    return column;
}

static bool read_count(span column, const char *name, uint32_t *value, problem *error) {
    if (span_to_count(column, value)) return true;
    return span_fail(column, error, "%s must be a whole number, not \"%.*s\"; " ROW_FORM, name,
                     SPAN_QUOTED(column));
}

static bool read_row(span line, bool has_sizes, scenario_row *row, problem *error) {
    char separator = separator_of(line);
    *row = (scenario_row){.line = line.number};
    span length = take_last_column(&line, separator);
    if (!span_to_number(length, &row->length) || row->length < 0)
        return span_fail(length, error, "length must be 0 or more, not \"%.*s\"; " ROW_FORM,
                         SPAN_QUOTED(length));
    static const char *const names[] = {"goal y",  "goal x", "start y",
                                        "start x", "height", "width"};
    uint32_t *values[] = {&row->goal.y,  &row->goal.x,     &row->start.y,
                          &row->start.x, &row->map_height, &row->map_width};
    for (size_t i = 0; i < (has_sizes ? MAX_NUMBERS : END_COLUMNS) - 1U; i++)
        if (!read_count(take_last_column(&line, separator), names[i], values[i], error))
            return false;
    span bucket = line = without_padding(line, separator);
    for (bucket.end = bucket.at; bucket.end < line.end && !is_padding(*bucket.end, separator);)
        bucket.end++;
    if (bucket.end == line.end) return span_fail(line, error, "a column is missing; " ROW_FORM);
    return read_count(bucket, "bucket", &row->bucket, error);
}

static size_t count_last_numbers(span line) {
    char separator = separator_of(line);
    size_t count = 0;
    for (double number; span_to_number(take_last_column(&line, separator), &number);)
        count++;
    return count;
}

/* Even a broken row starts with its bucket or ends in numbers; a title or comment does neither. */
static bool is_row(span line, bool after_rows) {
    line = without_padding(line, separator_of(line));
    if (!span_size(line) || *line.at == '#') return false;
    bool has_bucket = isdigit((unsigned char)*line.at);
    return (has_bucket && after_rows) || count_last_numbers(line) >= END_COLUMNS - 1;
}

static bool is_header(span line) {
    line = without_padding(line, ' ');
    line.end = line.at + LESSER(span_size(line), sizeof "version" - 1);
    return span_is(line, "version");
}

static bool read_rows(lines text, scenario *out, problem *error) {
    bool has_header = false, has_sizes = false;
    size_t capacity = 0;
    for (span line; lines_next_filled(&text, &line);) {
        has_header |= is_header(line);
        if (!is_row(line, has_header || out->count)) continue;
        if (!out->count) has_sizes = has_header || count_last_numbers(line) >= MAX_NUMBERS;
        GROW(out->rows, capacity, out->count + 1);
        if (!read_row(line, has_sizes, &out->rows[out->count], error)) return false;
        out->count++;
    }
    return out->count ||
           problem_set(error, PROBLEM_MALFORMED, "the file has no scenario rows; " ROW_FORM);
}

bool scenario_read(const void *bytes, size_t size, scenario *out, problem *error) {
    *out = (scenario){0};
    buffer text = {0};
    bool read = text_decode(bytes, size, &text, error) &&
                read_rows(lines_of(buffer_text(&text), text.size), out, error);
    buffer_free(&text);
    return read;
}

void scenario_free(scenario *queries) {
    free(queries->rows);
    *queries = (scenario){0};
}

maze *scenario_row_maze(const scenario_row *row, maze *map, problem *error) {
    bool has_size = row->map_width || row->map_height;
    if (has_size && (row->map_width != map->width || row->map_height != map->height)) {
        problem_set(error, PROBLEM_INVALID, "the row is for a %ux%u map, but this one is %ux%u",
                    row->map_width, row->map_height, map->width, map->height);
        return NULL;
    }
    point goal = row->goal;
    maze_ends ends = {.has_start = true, .start = row->start, .goals = &goal, .goal_count = 1};
    return maze_ends_apply(&ends, map, error);
}

bool scenario_row_matches(const scenario_row *row, cost found) {
    return found != COST_INFINITE &&
           fabs(cost_to_double(found) - row->length) <= SCENARIO_TOLERANCE;
}
