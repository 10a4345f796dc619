/* Why something failed, in words for the user. The caller owns the struct; a function fills it
 * only when it fails. Any thread. */
#ifndef COMMON_BASE_PROBLEM_H
#define COMMON_BASE_PROBLEM_H

#include <jansson.h>
#include <stdbool.h>

/* The values are HTTP statuses, so that REST, the stream and the command agree. */
typedef enum {
    PROBLEM_NONE = 0,
    PROBLEM_MALFORMED = 400, /* cannot be parsed, or an unknown parameter */
    PROBLEM_UNAUTHORIZED = 401,
    PROBLEM_FORBIDDEN = 403,
    PROBLEM_NOT_FOUND = 404,
    PROBLEM_METHOD = 405,
    PROBLEM_TIMEOUT = 408,
    PROBLEM_CONFLICT = 409,
    PROBLEM_TOO_LARGE = 413, /* too many bytes */
    PROBLEM_TARGET_TOO_LONG = 414,
    PROBLEM_INVALID = 422, /* parsed, but a value is wrong or over a limit */
    PROBLEM_UPGRADE = 426,
    PROBLEM_TOO_OFTEN = 429,
    PROBLEM_INTERNAL = 500,
    PROBLEM_UNAVAILABLE = 503, /* worth retrying */
    PROBLEM_STORE_FULL = 507,
} problem_kind;

/* Causes that a program may act on, so that none has to read the detail. Each implies a kind. */
typedef enum {
    CODE_NONE,
    CODE_UNKNOWN_NAME, /* of a parameter, field or option */
    CODE_API_KEY,      /* missing or wrong */
    CODE_OVER_LIMIT,   /* more cells, pixels or work allowed might have done */
    CODE_NO_SPACE,     /* in the maze, for rooms or loot */
} problem_code;

typedef struct {
    problem_kind kind;
    problem_code code;
    char detail[1024]; /* valid UTF-8 with no control characters, whatever was formatted into it */
} problem;

/* Always returns false, for `return problem_set(...)`. Quote users' text with "%.60s". */
__attribute__((format(printf, 3, 4))) bool problem_set(problem *error, problem_kind kind,
                                                       const char *format, ...);

/* The same for a cause that has a code. */
__attribute__((format(printf, 3, 4))) bool problem_coded(problem *error, problem_code code,
                                                         const char *format, ...);

/* The same, changing only the detail. The old one may be among the arguments. */
__attribute__((format(printf, 2, 3))) bool problem_reword(problem *error, const char *format, ...);

/* A new RFC 9457 document. */
json_t *problem_to_json(const problem *error);

/* Replaces control characters, direction overrides and broken UTF-8 with '?', in place. */
void text_make_printable(char *text);

#endif
