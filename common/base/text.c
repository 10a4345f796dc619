#include "common/base/text.h"

#include "common/base/memory.h"
#include "common/base/symbol.h"

#include <ctype.h>
#include <iconv.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { END_OF_FILE_MARK = 0x1a, ESCAPE = 0x1b };

text_place text_place_of(const char *text, size_t offset) {
    text_place place = {1, 1};
    for (size_t i = 0; i < offset; i += symbol_size(text + i, text + offset)) {
        if (text[i] == '\n')
            place = (text_place){place.line + 1, 1};
        else
            place.column++;
    }
    return place;
}

static bool refuse_at_end(const buffer *text, problem *error) {
    text_place place = text_place_of(text->data, text->size);
    return problem_set(error, PROBLEM_MALFORMED,
                       "line %zu, column %zu: this is not text in UTF-8 or UTF-16", place.line,
                       place.column);
}

/* The first two bytes are a byte-order mark, or an ASCII character and its zero half. */
static const char *utf16_name(const unsigned char *first, size_t size) {
    if (size < 2) return NULL;
    if ((first[0] == 0xff && first[1] == 0xfe) || (first[0] && !first[1])) return "UTF-16LE";
    if ((first[0] == 0xfe && first[1] == 0xff) || (!first[0] && first[1])) return "UTF-16BE";
    return NULL;
}

/* Points `text` at UTF-8 kept in `converted`, if it was UTF-16. Fails where that is broken. */
static bool convert_utf16(const char **text, size_t *size, buffer *converted) {
    const char *encoding = utf16_name((const unsigned char *)*text, *size);
    if (!encoding) return true;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return false;
    size_t room = *size / 2 * 3, unread = *size;
    char *from = (char *)*text, *to = buffer_reserve(converted, room);
    bool whole = iconv(converter, &from, &unread, &to, &room) != (size_t)-1;
    iconv_close(converter);
    *text = converted->data;
    *size = converted->size = (size_t)(to - converted->data);
    return whole;
}

static bool starts_with(const char *at, const char *end, const char *prefix) {
    return (size_t)(end - at) >= strlen(prefix) && memcmp(at, prefix, strlen(prefix)) == 0;
}

/* Appends what is at `at`, tidied, and returns how many bytes that took. */
static size_t add_tidied(buffer *out, const char *at, const char *end) {
    static const struct {
        const char *found, *meant;
    } habits[] = {
        {"\r\r\n", "\n"}, /* converted to CRLF twice */
        {"\r\n", "\n"},   {"\r", "\n"},  {BYTE_ORDER_MARK, ""},
        {"\u00a0", " "},  {"\xa0", " "}, /* the no-break space of web pages */
    };
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        if (*at != *habits[i].found || !starts_with(at, end, habits[i].found)) continue;
        buffer_add_text(out, habits[i].meant);
        return strlen(habits[i].found);
    }
    size_t size = symbol_size(at, end);
    buffer_add(out, at, size);
    return size;
}

static bool is_binary(unsigned char byte) {
    return byte < ' ' && (byte < '\t' || byte > '\r') && byte != ESCAPE;
}

/* With `exact` only line ends change, since the strings of JSON must arrive as they were sent. */
static bool tidy(const char *at, size_t size, bool exact, buffer *out) {
    if (!size) return true;
    const char *end = at + size - (at[size - 1] == END_OF_FILE_MARK);
    while (starts_with(at, end, BYTE_ORDER_MARK))
        at += strlen(BYTE_ORDER_MARK);
    while (at < end) {
        const char *plain = at;
        while (at < end && (*at & 0x80 ? exact : *at >= ' ' || *at == '\n'))
            at++;
        buffer_add(out, plain, (size_t)(at - plain));
        if (at == end) break;
        if (is_binary((unsigned char)*at)) return false;
        at += add_tidied(out, at, end);
    }
    return true;
}

static bool decode(const char *text, size_t size, bool exact, buffer *out, problem *error) {
    buffer converted = {0};
    bool whole = convert_utf16(&text, &size, &converted);
    bool is_text = tidy(text, size, exact, out) && whole;
    buffer_free(&converted);
    return is_text || refuse_at_end(out, error);
}

bool text_decode(const void *bytes, size_t size, buffer *out, problem *error) {
    return decode(bytes, size, false, out, error);
}

void text_make_utf8(buffer *text) {
    for (size_t i = 0, size; i < text->size; i += size) {
        size = symbol_size(text->data + i, text->data + text->size);
        if (!symbol_is_utf8(text->data + i, size)) memset(text->data + i, '?', size);
    }
}

/* What may come first is the same few bytes in every encoding, so nothing need be converted. */
bool text_opens_json_object(const void *bytes, size_t size) {
    const char *text = bytes;
    size_t i = 0;
    while (i < size && (!text[i] || strchr(" \t\r\n\xff\xfe" BYTE_ORDER_MARK, text[i])))
        i++;
    if (i == size || text[i++] != '{') return false;
    while (i < size && (!text[i] || isspace((unsigned char)text[i])))
        i++;
    return i == size || (text[i] != '{' && !isdigit((unsigned char)text[i]));
}

/* Checked first, because jansson recurses to a fixed depth of its own. */
static bool check_depth(const char *text, size_t size, uint64_t max_depth, problem *error) {
    uint64_t depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '"') in_string = !in_string;
        if (in_string) {
            i += text[i] == '\\';
        } else if (text[i] == ']' || text[i] == '}') {
            depth -= depth > 0;
        } else if ((text[i] == '[' || text[i] == '{') && ++depth > max_depth) {
            text_place place = text_place_of(text, i);
            return problem_set(error, PROBLEM_INVALID,
                               "line %zu, column %zu: the JSON is nested too deep; the limit is a "
                               "depth of %llu",
                               place.line, place.column, (unsigned long long)max_depth);
        }
    }
    return true;
}

json_t *text_parse_json(const void *bytes, size_t size, const limits *allowed, problem *error) {
    buffer text = {0};
    json_t *document = NULL;
    if (decode(bytes, size, true, &text, error) &&
        check_depth(text.data, text.size, allowed->json_depth, error)) {
        json_error_t cause;
        document = json_loadb(buffer_text(&text), text.size, JSON_REJECT_DUPLICATES, &cause);
        if (!document)
            problem_set(error, PROBLEM_MALFORMED, "line %d, column %d: not valid JSON: %s",
                        cause.line, cause.column > 0 ? cause.column : 1, cause.text);
    }
    buffer_free(&text);
    return document;
}
