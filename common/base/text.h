/* Text as people save it. Any thread. */
#ifndef COMMON_BASE_TEXT_H
#define COMMON_BASE_TEXT_H

#include "common/base/buffer.h"
#include "common/base/limits.h"
#include "common/base/problem.h"

/* Appends the text with LF line ends and no byte-order mark. UTF-16 becomes UTF-8, and other bytes
 * stay as they are. Fails if they are not text. The caller frees `out` either way. */
bool text_decode(const void *bytes, size_t size, buffer *out, problem *error);

/* Replaces bytes that are not UTF-8 with '?', for text that goes into JSON. */
void text_make_utf8(buffer *text);

typedef struct {
    size_t line, column; /* from 1, in characters */
} text_place;

text_place text_place_of(const char *text, size_t offset);

/* Whether the first character, after any byte-order mark and white space, is an opening brace,
 * other than that of an array in C. */
bool text_opens_json_object(const void *bytes, size_t size);

/* Decodes and parses a document; a new reference. A fault is given by line and column. */
json_t *text_parse_json(const void *bytes, size_t size, const limits *allowed, problem *error);

#endif
