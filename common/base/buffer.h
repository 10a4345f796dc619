/* A growing run of bytes. Starts as {0}; the owner calls buffer_free. One thread at a time. */
#ifndef COMMON_BASE_BUFFER_H
#define COMMON_BASE_BUFFER_H

#include <jansson.h>
#include <stddef.h>

typedef struct {
    char *data;
    size_t size, capacity;
} buffer;

void buffer_free(buffer *out);

/* Makes room for `extra` more bytes and returns where they go; the caller adds to `size`. */
char *buffer_reserve(buffer *out, size_t extra);

void buffer_add(buffer *out, const void *bytes, size_t size);
void buffer_add_text(buffer *out, const char *text);
void buffer_add_char(buffer *out, char character);
__attribute__((format(printf, 2, 3))) void buffer_printf(buffer *out, const char *format, ...);

/* Appends compact JSON, and releases the caller's reference to `value`. */
void buffer_add_json(buffer *out, json_t *value);

/* The same for a non-empty object, without its closing brace, so that members can follow. */
void buffer_open_json(buffer *out, json_t *object);

/* The contents with a NUL after them, valid until the buffer next changes. */
const char *buffer_text(buffer *out);

#endif
