/* Walks decoded text line by line. Plain values that borrow the text, so a copy looks ahead.
 * Private to common/formats. Any thread. */
#ifndef COMMON_FORMATS_LINES_H
#define COMMON_FORMATS_LINES_H

#include "common/base/problem.h"

#include <stdint.h>

/* A line without its trailing white space, or a word of one. */
typedef struct {
    const char *at, *end;
    const char *margin; /* column 1 */
    uint32_t number;
} span;

typedef struct {
    const char *at, *end;
    uint32_t number; /* of the line last taken */
} lines;

lines lines_of(const char *text, size_t size);
bool lines_next(lines *text, span *line);
bool lines_next_filled(lines *text, span *line); /* passes over blank lines */

/* Drops the lines before the first that passes a test. Returns whether there is one. */
bool lines_skip_to(lines *text, bool (*test)(span line));
unsigned lines_count(lines text, bool (*test)(span line));

static inline size_t span_size(span text) {
    return (size_t)(text.end - text.at);
}

/* For "%.*s" in a message. */
#define SPAN_QUOTED(text) (int)(span_size(text) < 40 ? span_size(text) : 40), (text).at

span span_trimmed(span text);

/* Each takes from the front of `text`, and returns an empty span at its end. */
span span_take_character(span *text);
span span_take_word(span *text);

bool span_is(span text, const char *word); /* in either case */
bool span_to_count(span text, uint32_t *value);
bool span_to_number(span text, double *value); /* with a decimal point or comma */

size_t span_width(span text); /* in characters */
size_t span_count(span text, char byte);
bool span_equals(span a, span b);

/* Whether a line that is not blank is one byte over and over. */
bool span_is_rule(span line);

/* Of any alphabet. */
bool span_is_letter(span character);

/* Whether it is a comment or has a word of two letters or more, as titles and notes do. */
bool span_is_prose(span text);

/* Sets a problem that starts with the line and column of `where`. Returns false. */
__attribute__((format(printf, 3, 4))) bool span_fail(span where, problem *error, const char *format,
                                                     ...);

static inline uint32_t greatest_divisor(uint32_t a, uint32_t b) {
    while (b) {
        uint32_t remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

/* The place just after a span. */
static inline span span_end(span text) {
    text.at = text.end;
    return text;
}

#endif
