#include "common/formats/lines.h"

#include "common/base/symbol.h"
#include "common/base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_space(char character) {
    return character == ' ' || character == '\t' || character == '\f' || character == '\v';
}

lines lines_of(const char *text, size_t size) {
    return (lines){text, text + size, 0};
}

bool lines_next(lines *text, span *line) {
    if (text->at == text->end) return false;
    const char *newline = memchr(text->at, '\n', (size_t)(text->end - text->at));
    *line = (span){text->at, newline ? newline : text->end, text->at, ++text->number};
    text->at = newline ? newline + 1 : text->end;
    while (line->end > line->at && is_space(line->end[-1]))
        line->end--;
    return true;
}

bool lines_next_filled(lines *text, span *line) {
    for (span next; lines_next(text, &next);) {
        if (!span_size(next)) continue;
        *line = next;
        return true;
    }
    return false;
}

bool lines_skip_to(lines *text, bool (*test)(span line)) {
    span line;
    for (lines ahead = *text; lines_next(&ahead, &line); *text = ahead)
        if (span_size(line) && test(line)) return true;
    return false;
}

unsigned lines_count(lines text, bool (*test)(span line)) {
    unsigned count = 0;
    for (span line; lines_next_filled(&text, &line);)
        count += test(line);
    return count;
}

span span_trimmed(span text) {
    while (text.at < text.end && is_space(*text.at))
        text.at++;
    while (text.end > text.at && is_space(text.end[-1]))
        text.end--;
    return text;
}

span span_take_character(span *text) {
    span taken = *text;
    if (text->at < text->end) text->at += symbol_size(text->at, text->end);
    taken.end = text->at;
    return taken;
}

span span_take_word(span *text) {
    span taken = *text = span_trimmed(*text);
    while (text->at < text->end && !is_space(*text->at))
        text->at++;
    taken.end = text->at;
    return taken;
}

bool span_is(span text, const char *word) {
    return span_size(text) == strlen(word) && strncasecmp(text.at, word, span_size(text)) == 0;
}

bool span_to_number(span text, double *value) {
    char digits[64] = {0};
    if (!span_size(text) || span_size(text) >= sizeof digits) return false;
    memcpy(digits, text.at, span_size(text));
    if (digits[strspn(digits, "0123456789+-.,eE")]) return false;
    char *comma = strchr(digits, ','), *end;
    if (comma) *comma = '.';
    *value = strtod(digits, &end);
    return !*end && isfinite(*value);
}

bool span_to_count(span text, uint32_t *value) {
    uint64_t count = 0;
    for (const char *at = text.at; at < text.end; at++) {
        if (!isdigit((unsigned char)*at)) return false;
        count = count * 10 + (uint64_t)(*at - '0');
        if (count > UINT32_MAX) return false;
    }
    *value = (uint32_t)count;
    return span_size(text) > 0;
}

size_t span_width(span text) {
    size_t width = 0;
    for (; text.at < text.end; width++)
        text.at += symbol_size(text.at, text.end);
    return width;
}

size_t span_count(span text, char byte) {
    size_t count = 0;
    for (; text.at < text.end; text.at++)
        count += *text.at == byte;
    return count;
}

bool span_equals(span a, span b) {
    return span_size(a) == span_size(b) && memcmp(a.at, b.at, span_size(a)) == 0;
}

/* Accents and other alphabets count; the symbols from U+2000 to U+2FFF, such as blocks, and emoji
 * do not. */
bool span_is_letter(span character) {
    unsigned char lead = (unsigned char)*character.at;
    return isalpha(lead) || (lead >= 0xc3 && lead != 0xe2 && lead != 0xdb && lead < 0xef);
}

bool span_is_prose(span text) {
    text = span_trimmed(text);
    if (span_size(text) >= 2 && memcmp(text.at, "//", 2) == 0) return true;
    for (bool after_letter = false; span_size(text);) {
        bool letter = span_is_letter(span_take_character(&text));
        if (letter && after_letter) return true;
        after_letter = letter;
    }
    return false;
}

bool span_fail(span where, problem *error, const char *format, ...) {
    char cause[sizeof error->detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    size_t column = text_place_of(where.margin, (size_t)(where.at - where.margin)).column;
    return problem_set(error, PROBLEM_MALFORMED, "line %u, column %zu: %s", where.number, column,
                       cause);
}

bool span_is_rule(span line) {
    line = span_trimmed(line);
    return span_count(line, *line.at) == span_size(line);
}
