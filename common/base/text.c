#include "common/base/text.h"

#include <string.h>

typedef enum { UTF_8, UTF_16_LE, UTF_16_BE } encoding;

enum { END_OF_FILE_MARK = 0x1a, ESCAPE = 0x1b, NO_BREAK_SPACE = 0xa0, BYTE_ORDER_MARK = 0xfeff };
enum { DOS_FULL_BLOCK = 0xdb, FULL_BLOCK = 0x2588, NOT_A_CHARACTER = 0x110000 };

typedef struct {
    const uint8_t *at, *end;
    encoding encoding;
} decoder;

/* Without a mark, UTF-16 still gives itself away by the zero half of each ASCII character. */
static decoder decoder_of(const void *bytes, size_t size) {
    const uint8_t *first = bytes;
    decoder from = {first, size ? first + size : first, UTF_8};
    if (size < 2) return from;
    bool even = size >= 4 && size % 2 == 0;
    if ((first[0] == 0xff && first[1] == 0xfe) || (even && first[0] && !first[1] && !first[3]))
        from.encoding = UTF_16_LE;
    if ((first[0] == 0xfe && first[1] == 0xff) || (even && first[1] && !first[0] && !first[2]))
        from.encoding = UTF_16_BE;
    return from;
}

static bool is_surrogate(uint32_t code) {
    return code >= 0xd800 && code <= 0xdfff;
}

/* Takes one byte where there is no valid character. */
static uint32_t take_utf8(decoder *from) {
    uint32_t lead = *from->at++;
    if (lead < 0x80) return lead;
    int more = 1 + (lead >= 0xe0) + (lead >= 0xf0);
    if (lead < 0xc2 || lead > 0xf4 || from->end - from->at < more) return NOT_A_CHARACTER;
    uint32_t code = lead & (0x3fU >> more);
    for (int i = 0; i < more; i++) {
        if ((from->at[i] & 0xc0) != 0x80) return NOT_A_CHARACTER;
        code = code << 6 | (from->at[i] & 0x3f);
    }
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    if (code < smallest[more] || code > 0x10ffff || is_surrogate(code)) return NOT_A_CHARACTER;
    from->at += more;
    return code;
}

static uint32_t take_unit(decoder *from) {
    if (from->end - from->at < 2) {
        from->at = from->end;
        return NOT_A_CHARACTER;
    }
    uint32_t first = *from->at++, second = *from->at++;
    return from->encoding == UTF_16_LE ? second << 8 | first : first << 8 | second;
}

static uint32_t take(decoder *from) {
    if (from->encoding == UTF_8) return take_utf8(from);
    uint32_t high = take_unit(from);
    if (!is_surrogate(high)) return high;
    uint32_t low = take_unit(from);
    if (high >= 0xdc00 || low < 0xdc00 || low > 0xdfff) return NOT_A_CHARACTER;
    return 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
}

static bool take_if(decoder *from, uint32_t wanted) {
    decoder ahead = *from;
    if (ahead.at == ahead.end || take(&ahead) != wanted) return false;
    *from = ahead;
    return true;
}

/* After a CR. A file converted to CRLF twice ends its lines with CR CR LF. */
static void finish_line_end(decoder *from) {
    decoder ahead = *from;
    take_if(&ahead, '\r');
    if (take_if(&ahead, '\n')) *from = ahead;
}

static void add_utf8(buffer *out, uint32_t code) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    buffer_add_char(out, (char)(leads[more] | code >> 6 * more));
    while (more--)
        buffer_add_char(out, (char)(0x80 | (code >> 6 * more & 0x3f)));
}

static void copy_plain_ascii(decoder *from, buffer *out) {
    const uint8_t *first = from->at;
    while (from->at < from->end && ((*from->at >= ' ' && *from->at < 0x80) || *from->at == '\n'))
        from->at++;
    buffer_add(out, first, (size_t)(from->at - first));
}

text_place text_place_of(const char *text, size_t offset) {
    text_place place = {1, 1};
    for (size_t i = 0; i < offset; i++) {
        if (text[i] == '\n')
            place = (text_place){place.line + 1, 1};
        else
            place.column += (text[i] & 0xc0) != 0x80;
    }
    return place;
}

static bool refuse_at(const char *text, size_t offset, const char *cause, problem *error) {
    text_place place = text_place_of(text, offset);
    return problem_set(error, PROBLEM_MALFORMED, "line %zu, column %zu: %s", place.line,
                       place.column, cause);
}

/* `exact` is for JSON, whose strings must arrive as they were sent. */
static bool decode(const void *bytes, size_t size, bool exact, buffer *out, problem *error) {
    decoder from = decoder_of(bytes, size);
    while (take_if(&from, BYTE_ORDER_MARK)) {
    }
    while (from.at < from.end) {
        if (from.encoding == UTF_8) copy_plain_ascii(&from, out);
        if (from.at == from.end) break;
        uint32_t code = take(&from);
        /* An older one-byte encoding: Latin-1 will do for a title, and DOS drew walls with 0xdb. */
        if (code == NOT_A_CHARACTER && from.encoding == UTF_8 && !exact)
            code = from.at[-1] == DOS_FULL_BLOCK ? FULL_BLOCK : from.at[-1];
        if (code == END_OF_FILE_MARK && from.at == from.end) break;
        if (code == BYTE_ORDER_MARK && !exact) continue;
        if (code == NO_BREAK_SPACE && !exact) code = ' ';
        if (code == '\r') {
            finish_line_end(&from);
            code = '\n';
        }
        bool binary = code < ' ' && (code < '\t' || code > '\r') && code != ESCAPE;
        if (binary || code == NOT_A_CHARACTER)
            return refuse_at(out->data, out->size, "this is not text in UTF-8 or UTF-16", error);
        add_utf8(out, code);
    }
    return true;
}

bool text_decode(const void *bytes, size_t size, buffer *out, problem *error) {
    return decode(bytes, size, false, out, error);
}

bool text_opens_json_object(const void *bytes, size_t size) {
    decoder from = decoder_of(bytes, size);
    while (from.at < from.end) {
        uint32_t code = take(&from);
        bool space = code == ' ' || code == '\t' || code == '\r' || code == '\n';
        if (!space && code != BYTE_ORDER_MARK) return code == '{';
    }
    return false;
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
