#include "common/base/problem.h"

#include "common/base/symbol.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    problem_kind kind;
} codes[] = {
    [CODE_UNKNOWN_NAME] = {"unknown_name", PROBLEM_MALFORMED},
    [CODE_API_KEY] = {"api_key", PROBLEM_UNAUTHORIZED},
    [CODE_OVER_LIMIT] = {"over_limit", PROBLEM_INVALID},
    [CODE_NO_SPACE] = {"no_space", PROBLEM_INVALID},
};

/* What steers a terminal, or breaks or reorders a line. UTF-8 sorts as its characters do. */
static bool is_harmful(const char *symbol, size_t size) {
    static const unsigned char ranges[][2][3] = {
        {{0x00}, {0x1f}},                         /* controls */
        {{0x7f}, {0xc2, 0x9f}},                   /* delete, and the controls to U+009F */
        {{0xd8, 0x9c}, {0xd8, 0x9c}},             /* U+061C, a mark of direction */
        {{0xe2, 0x80, 0x8e}, {0xe2, 0x80, 0x8f}}, /* U+200E and U+200F, the same */
        {{0xe2, 0x80, 0xa8}, {0xe2, 0x80, 0xae}}, /* U+2028 to U+202E: separators, overrides */
        {{0xe2, 0x81, 0xa6}, {0xe2, 0x81, 0xa9}}, /* U+2066 to U+2069: isolates */
    };
    for (size_t i = 0; size <= sizeof **ranges && i < sizeof ranges / sizeof *ranges; i++)
        if (memcmp(symbol, ranges[i][0], size) >= 0 && memcmp(symbol, ranges[i][1], size) <= 0)
            return true;
    return false;
}

void text_make_printable(char *text) {
    const char *end = text + strlen(text);
    for (size_t size; text < end; text += size) {
        size = symbol_size(text, end);
        if (!symbol_is_utf8(text, size) || is_harmful(text, size)) memset(text, '?', size);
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
    case PROBLEM_TARGET_TOO_LONG:
        return "URI Too Long";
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
