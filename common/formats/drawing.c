#include "common/formats/drawing.h"

#include <ctype.h>

typedef struct {
    size_t width, walls, unknown;
    size_t spaces, signs; /* signs are the legend's characters that words do not use, as # and . */
    size_t repeats;       /* of the first unknown character, itself included */
    span first_unknown;
} tally;

static tally tally_of(span line, const legend *key) {
    tally seen = {0};
    while (span_size(line)) {
        span character = span_take_character(&line);
        mark kind = key->mark_of(character);
        seen.width++;
        seen.walls += kind == MARK_WALL;
        if (kind == MARK_UNKNOWN && !seen.unknown++) seen.first_unknown = character;
        if (kind == MARK_UNKNOWN)
            seen.repeats += *character.at == *seen.first_unknown.at;
        else if (*character.at == ' ')
            seen.spaces++;
        else
            seen.signs += !isalnum((unsigned char)*character.at);
    }
    return seen;
}

size_t drawing_row_width(span row) {
    size_t width = 0;
    while (span_size(span_take_character(&row)))
        width++;
    return width;
}

unsigned drawing_resemblance(lines sample, const legend *key) {
    unsigned count = 0, walled = 0, others = 0;
    for (span line; lines_next_filled(&sample, &line);) {
        tally seen = tally_of(span_trimmed(line), key);
        bool is_row = seen.unknown * 4 <= seen.walls;
        count += is_row;
        others += !is_row;
        walled += is_row && seen.walls;
    }
    return walled || !others ? count : 0;
}

static bool refuse(span character, const legend *key, problem *error) {
    if (span_is(character, "\t"))
        return span_fail(character, error, "a tab has no certain width; use spaces");
    return span_fail(character, error, "unexpected \"%.*s\"; %s", SPAN_QUOTED(character),
                     key->valid);
}

/* A row with a slip in it must be refused later, not passed over here. */
static bool is_title(span line, const legend *key) {
    tally seen = tally_of(span_trimmed(line), key);
    if (!seen.unknown) return false;
    if (span_is_prose(line)) return true;
    if (!seen.walls) return seen.signs <= seen.unknown;
    bool is_comment = seen.walls == 1 && key->mark_of(span_take_character(&line)) == MARK_WALL;
    return is_comment && seen.unknown > 1;
}

/* Lines between titles. */
typedef struct {
    lines text;
    size_t count; /* not blank */
    span first, last;
} passage;

static passage take_passage(lines *text, const legend *key, span *title) {
    passage taken = {0};
    *title = (span){0};
    span line;
    for (lines before = *text; lines_next(text, &line); before = *text) {
        if (!span_size(line)) continue;
        if (is_title(line, key)) {
            *title = line;
            break;
        }
        if (!taken.count++) taken = (passage){before, 1, line, line};
        taken.last = line;
        taken.text.end = text->at;
    }
    return taken;
}

static bool is_rule(span line, const legend *key) {
    tally seen = tally_of(line, key);
    return seen.walls == seen.width;
}

/* Drops the line that closes a banner or a comment, which the title stands right above. */
static void drop_closing_rule(passage *rows, span title, size_t opening_width, const legend *key) {
    if (rows->count < 2 || rows->first.number != title.number + 1 || !is_rule(rows->first, key))
        return;
    lines rest = rows->text;
    span rule, next;
    lines_next(&rest, &rule);
    lines ahead = rest;
    lines_next(&ahead, &next);
    size_t width = drawing_row_width(rule), next_width = drawing_row_width(next);
    if (next_width && (width == next_width || (width != 1 && width != opening_width))) return;
    *rows = take_passage(&rest, key, &next);
}

/* A title that touches the maze, is just as wide and is more drawn than written may be a row. */
static bool may_be_row(span title, span row, const legend *key) {
    if (!title.at || (title.number + 1 != row.number && row.number + 1 != title.number))
        return false;
    if (drawing_row_width(title) != drawing_row_width(row)) return false;
    tally seen = tally_of(span_trimmed(title), key);
    bool has_letter_walls = seen.repeats > 1 && seen.repeats == seen.unknown &&
                            isalpha((unsigned char)*seen.first_unknown.at);
    return seen.signs >= 2 || (seen.signs + seen.spaces) * 2 >= seen.width || has_letter_walls;
}

/* Whether the titles between two passages lie inside one maze, or between two. */
static bool continues(const passage *rows, const passage *more) {
    if (rows->count < 2 || !more->count) return false;
    return more->count > 1 || drawing_row_width(more->first) == drawing_row_width(rows->last);
}

bool drawing_find(lines *text, const legend *key, problem *error) {
    passage best = {0};
    span above = {0}, below = {0}, title = {0};
    size_t opening_width = 0;
    for (lines rest = *text; rest.at < rest.end;) {
        span previous = title;
        passage next = take_passage(&rest, key, &title);
        if (previous.at) drop_closing_rule(&next, previous, opening_width, key);
        if (next.count == 1) opening_width = drawing_row_width(next.first);
        if (continues(&best, &next)) return refuse(tally_of(below, key).first_unknown, key, error);
        if (!next.count || next.count < best.count) continue;
        best = next;
        above = previous;
        below = title;
    }
    if (!best.count && title.at) return refuse(tally_of(title, key).first_unknown, key, error);
    if (!best.count)
        return problem_set(error, PROBLEM_MALFORMED, "there are no rows; %s", key->valid);
    if (may_be_row(above, best.first, key))
        return refuse(tally_of(above, key).first_unknown, key, error);
    if (may_be_row(below, best.last, key))
        return refuse(tally_of(below, key).first_unknown, key, error);
    *text = best.text;
    return true;
}

bool drawing_read_row(span row, const legend *key, maze *grid, cell first, problem *error) {
    for (cell at = first; span_size(row); at++) {
        span character = span_take_character(&row);
        mark kind = key->mark_of(character);
        if (kind == MARK_UNKNOWN) return refuse(character, key, error);
        if (!mark_place(grid, at, kind, character, error)) return false;
    }
    return true;
}
