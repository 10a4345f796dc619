/* No legend is known yet, so a row is any line that is not prose, and the maze is the largest
 * passage of them. */
#include "common/formats/rows.h"

#include "common/base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LETTER_SLOTS = 1024 };

typedef struct {
    lines rest;
    /* The letters that stand three in a row or are a fifth of the text, as in no words. */
    bool drawn_with[LETTER_SLOTS];
} scanner;

static size_t slot_of(span character) {
    size_t slot = (unsigned char)character.end[-1];
    return span_size(character) > 1 ? slot + 256 * (1 + (unsigned char)character.end[-2] % 3U)
                                    : slot;
}

static void find_drawing_letters(scanner *scan) {
    span text = {scan->rest.at, scan->rest.end, scan->rest.at, 1};
    size_t previous = 0, run = 0, counts[LETTER_SLOTS] = {0}, size = span_size(text);
    while (span_size(text)) {
        size_t slot = slot_of(span_take_character(&text));
        run = slot == previous ? run + 1 : 1;
        previous = slot;
        if (++counts[slot] > 2 + size / 5 || run == 3) scan->drawn_with[slot] = true;
    }
}

/* The next letters that are not those of the drawing; empty at the end of the line. */
static span take_letters(const scanner *scan, span *line) {
    span word = span_end(*line);
    while (span_size(*line)) {
        span character = span_take_character(line);
        bool belongs = span_is_letter(character) && !scan->drawn_with[slot_of(character)];
        if (!belongs && span_size(word)) break;
        if (belongs && !span_size(word)) word.at = character.at;
        if (belongs) word.end = character.end;
    }
    return word;
}

/* Unlike a value, markers side by side, or one letter twice. */
static bool is_word(span letters) {
    size_t markers = 0;
    for (const char *at = letters.at; at < letters.end; at++)
        markers += strchr("SEGABPCF", toupper((unsigned char)*at)) != NULL;
    return span_width(letters) > 1 && markers < span_size(letters) &&
           span_count(letters, *letters.at) < span_size(letters) && !span_is(letters, "true") &&
           !span_is(letters, "false");
}

static bool is_prose(const scanner *scan, span line) {
    line = span_trimmed(line);
    if (span_size(line) >= 2 && memcmp(line.at, "//", 2) == 0 && span_count(line, '/') < 4)
        return true;
    size_t in_words = 0, signs = span_size(line) - span_count(line, ' ');
    for (span letters; span_size(letters = take_letters(scan, &line));) {
        if (!is_word(letters)) continue;
        if (span_width(letters) >= 4) return true;
        in_words += span_size(letters);
    }
    return in_words * 3 > signs;
}

static bool has_same_fields(span line, span other) {
    for (const char *separator = ",;\t"; *separator; separator++) {
        size_t count = span_count(line, *separator), empty = 0;
        for (const char *at = line.at + 1; at < line.end; at++)
            empty += *at == *separator && at[-1] == *separator;
        if (count >= 2 && count == span_count(other, *separator))
            return !empty && span_count(line, ' ') <= count;
    }
    return false;
}

/* Such as AXOOO, where X is too rare to be known as a letter of the drawing. */
static bool is_mostly_drawn(const scanner *scan, span line) {
    size_t drawn = 0;
    for (const char *at = line.at; at < line.end; at++)
        drawn += isalpha((unsigned char)*at) && scan->drawn_with[(unsigned char)*at];
    return drawn * 3 >= span_size(line) && !span_count(line, ' ');
}

/* Whether a line with words stands so like its neighbours that it must be a row. */
static bool fits_between(const scanner *scan, span above, span line, span below) {
    if (has_same_fields(line, above) || has_same_fields(line, below)) return true;
    if ((span_size(line) == span_size(above) || span_size(line) == span_size(below)) &&
        is_mostly_drawn(scan, line))
        return true;
    unsigned char first = (unsigned char)*line.at;
    return span_size(above) && span_size(below) && *line.at == *above.at && *line.at == *below.at &&
           (!isalpha(first) || scan->drawn_with[first]) && span_width(line) == span_width(above) &&
           span_width(line) == span_width(below) && !(span_is_rule(above) && span_is_rule(below));
}

/* Whether it is mostly its first character, as the bottom wall of a maze is. */
static bool is_solid(span line) {
    line = span_trimmed(line);
    size_t signs = span_width(line) - span_count(line, ' ') - span_count(line, ',');
    size_t same = span_count(line, *line.at);
    return same >= 3 && same * 4 >= signs * 3 && same * 3 >= span_width(line);
}

/* Whether blank lines lie between two mazes, rather than inside one. */
static bool parts_mazes(const row_list *rows, span next) {
    if (rows->count < 3) return false;
    span last = rows->all[rows->count - 1], inner = rows->all[rows->count - 2];
    if (next.number == last.number + 1 || inner.number + 1 != last.number) return false;
    return is_solid(last) && is_solid(next) && is_solid(rows->all[0]) &&
           !span_equals(inner, last) && span_width(inner) == span_width(last);
}

void rows_add(row_list *rows, span row) {
    rows->bytes += span_size(row);
    if (rows->count > MAZE_MAX_SIDE + 64) return;
    GROW(rows->all, rows->capacity, rows->count + 1);
    rows->all[rows->count++] = row;
}

/* Takes rows up to the next line of prose, which it returns. */
static span take_passage(scanner *scan, row_list *rows) {
    rows->count = rows->bytes = 0;
    span line, above = {"", "", "", 0};
    for (lines ahead = scan->rest; lines_next_filled(&ahead, &line); scan->rest = ahead) {
        if (parts_mazes(rows, line)) return (span){0};
        span below = span_end(line);
        lines further = ahead;
        lines_next(&further, &below);
        if (!is_prose(scan, line) || fits_between(scan, above, line, below)) {
            rows_add(rows, above = line);
        } else if (*line.at != '#' || !rows->count || span_count(above, '#')) {
            scan->rest = ahead;
            return line;
        }
    }
    scan->rest.at = scan->rest.end;
    return (span){0};
}

/* Lines of one length with no space, which would be a grid if they had fewer letters. */
typedef struct {
    span first, last;
    size_t bytes;
} letter_block;

static void extend_block(letter_block *block, letter_block *largest, span line) {
    bool continues = block->bytes && line.number == block->last.number + 1 &&
                     span_size(line) == span_size(block->last) && !span_count(line, ' ');
    if (!continues) *block = (letter_block){.first = line};
    block->last = line;
    block->bytes += span_size(line);
    if (line.number >= block->first.number + 2 && block->bytes > largest->bytes) *largest = *block;
}

/* Whether it touches a row, and is just as wide. */
static bool is_like_row(span line, span row) {
    return line.at && row.at && (row.number + 1 == line.number || line.number + 1 == row.number) &&
           span_width(line) == span_width(row);
}

static bool interrupts(span above, span line, span below) {
    return line.at && above.at && above.number + 1 == line.number &&
           line.number + 1 == below.number && span_width(above) == span_width(below) &&
           !(is_solid(above) && is_solid(below)) &&
           !(span_equals(above, below) && (span_is_rule(above) || *above.at == '+')); /* a banner */
}

typedef struct {
    span interruption, first_prose, doubtful;
    size_t prose_count;
    letter_block letters;
    span rival; /* the first row of the next largest passage */
    size_t rival_bytes;
} leftovers;

static leftovers find_passage(lines text, row_list *best) {
    scanner scan = {.rest = text};
    find_drawing_letters(&scan);
    leftovers left = {0};
    letter_block block = {0};
    row_list next = {0};
    span last_row = {0}, before = {0};
    while (scan.rest.at < scan.rest.end) {
        span prose = take_passage(&scan, &next);
        span first_row = next.count ? next.all[0] : (span){0};
        if (next.count && interrupts(last_row, before, first_row)) left.interruption = before;
        last_row = next.count ? next.all[next.count - 1] : (span){0};
        if (prose.at && !left.prose_count++) left.first_prose = prose;
        if (prose.at) extend_block(&block, &left.letters, prose);
        if (next.bytes > best->bytes) {
            row_list beaten = *best;
            *best = next;
            next = beaten;
            left.doubtful = is_like_row(before, first_row) ? before
                            : is_like_row(prose, last_row) ? prose
                                                           : (span){0};
        }
        before = prose;
        if (next.count < 3 || next.bytes <= left.rival_bytes) continue;
        left.rival = next.all[0];
        left.rival_bytes = next.bytes;
    }
    free(next.all);
    return left;
}

static bool check_passage(const row_list *rows, const leftovers *left, reading *in) {
    if (left->letters.bytes > rows->bytes)
        return span_fail(left->letters.first, in->error,
                         "the grid that begins here has too many different letters for a maze");
    if (left->interruption.at)
        return span_fail(left->interruption, in->error, "\"%.*s\" stands between two rows",
                         SPAN_QUOTED(left->interruption));
    bool is_scrap =
        rows->count == 1 && left->prose_count && (left->prose_count > 2 || rows->bytes < 4);
    if (!rows->count || is_scrap)
        return span_fail(left->first_prose, in->error,
                         "\"%.*s\" does not begin a maze, and no rows of symbols follow it",
                         SPAN_QUOTED(left->first_prose));
    if (left->doubtful.at)
        reading_note(in, NULL, "Line %u is as wide as the maze, but was passed over for its words",
                     left->doubtful.number);
    if (left->rival_bytes * 8 >= rows->bytes)
        reading_note(in, NULL, "Only the grid at line %u was read, and not the one at line %u",
                     rows->all[0].number, left->rival.number);
    return true;
}

bool rows_find(lines text, row_list *rows, reading *in) {
    leftovers left = find_passage(text, rows);
    row_list literal = {0};
    bool is_closed = rows_of_literal(text, &literal);
    if (!literal.count || literal.bytes * 3 < rows->bytes) {
        bool overlaps = literal.count && rows->count && literal.count * 2 >= rows->count &&
                        literal.all[0].at >= rows->all[0].at &&
                        literal.all[0].at < rows->all[rows->count - 1].end;
        if (!overlaps) {
            free(literal.all);
            if (rows->count) rows_trim(rows, text);
            return check_passage(rows, &left, in);
        }
    }
    free(rows->all);
    *rows = literal;
    return is_closed ||
           span_fail(span_end(rows->all[rows->count - 1]), in->error,
                     "the file is cut short after this row: a bracket is never closed");
}
