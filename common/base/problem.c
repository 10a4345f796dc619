#include "common/base/problem.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

static const struct {
    const char *name;
    problem_kind kind;
} codes[] = {
    [CODE_UNKNOWN_NAME] = {"unknown_name", PROBLEM_MALFORMED},
    [CODE_API_KEY] = {"api_key", PROBLEM_UNAUTHORIZED},
    [CODE_OVER_LIMIT] = {"over_limit", PROBLEM_INVALID},
    [CODE_NO_SPACE] = {"no_space", PROBLEM_INVALID},
};

/* The length of the printable UTF-8 character at `text`, or 0. */
static int printable_length(const unsigned char *text) {
    if (text[0] < 0x80) return text[0] >= ' ' && text[0] != 0x7f;
    if (text[0] < 0xc2 || text[0] > 0xf4) return 0;
    int length = 2 + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    uint32_t code = text[0] & (0x7fU >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    static const uint32_t first_printable[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    bool breaks_line = code == 0x2028 || code == 0x2029;
    if (code < first_printable[length] || code > 0x10ffff || surrogate || breaks_line) return 0;
    return length;
}

void text_make_printable(char *text) {
    while (*text) {
        int length = printable_length((const unsigned char *)text);
        if (length)
            text += length;
        else
            *text++ = '?';
    }
}

/* Formats into a copy, so that the old detail may be one of the arguments. */
__attribute__((format(printf, 3, 0))) static problem
described(problem_kind kind, problem_code code, const char *format, va_list arguments) {
    problem fresh = {.kind = kind, .code = code};
    vsnprintf(fresh.detail, sizeof fresh.detail, format, arguments);
    text_make_printable(fresh.detail);
    return fresh;
}

bool problem_set(problem *error, problem_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *error = described(kind, CODE_NONE, format, arguments);
    va_end(arguments);
    return false;
}

bool problem_coded(problem *error, problem_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *error = described(codes[code].kind, code, format, arguments);
    va_end(arguments);
    return false;
}

bool problem_reword(problem *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *error = described(error->kind, error->code, format, arguments);
    va_end(arguments);
    return false;
}

static const char *title_of(problem_kind kind) {
    switch (kind) {
    case PROBLEM_MALFORMED:
        return "Bad Request";
    case PROBLEM_UNAUTHORIZED:
        return "Unauthorized";
    case PROBLEM_FORBIDDEN:
        return "Forbidden";
    case PROBLEM_NOT_FOUND:
        return "Not Found";
    case PROBLEM_METHOD:
        return "Method Not Allowed";
    case PROBLEM_TIMEOUT:
        return "Request Timeout";
    case PROBLEM_CONFLICT:
        return "Conflict";
    case PROBLEM_TOO_LARGE:
        return "Content Too Large";
    case PROBLEM_INVALID:
        return "Unprocessable Content";
    case PROBLEM_UPGRADE:
        return "Upgrade Required";
    case PROBLEM_TOO_OFTEN:
        return "Too Many Requests";
    case PROBLEM_UNAVAILABLE:
        return "Service Unavailable";
    case PROBLEM_STORE_FULL:
        return "Insufficient Storage";
    default:
        return "Internal Server Error";
    }
}

json_t *problem_to_json(const problem *error) {
    return json_pack("{ss ss si ss* ss}", "type", "about:blank", "title", title_of(error->kind),
                     "status", (int)error->kind, "code", codes[error->code].name, "detail",
                     error->detail);
}
