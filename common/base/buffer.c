#include "common/base/buffer.h"

#include "common/base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void buffer_free(buffer *out) {
    free(out->data);
    *out = (buffer){0};
}

char *buffer_reserve(buffer *out, size_t extra) {
    size_t needed = GREATER(out->size + extra, 1); /* so that the answer is never NULL */
    GROW(out->data, out->capacity, needed);
    return out->data + out->size;
}

void buffer_add(buffer *out, const void *bytes, size_t size) {
    if (size) memcpy(buffer_reserve(out, size), bytes, size);
    out->size += size;
}

void buffer_add_text(buffer *out, const char *text) {
    buffer_add(out, text, strlen(text));
}

void buffer_add_char(buffer *out, char character) {
    *buffer_reserve(out, 1) = character;
    out->size++;
}

void buffer_printf(buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0) return;
    va_start(arguments, format);
    vsnprintf(buffer_reserve(out, (size_t)length + 1), (size_t)length + 1, format, arguments);
    va_end(arguments);
    out->size += (size_t)length;
}

static int add_chunk(const char *bytes, size_t size, void *out) {
    buffer_add(out, bytes, size);
    return 0;
}

void buffer_add_json(buffer *out, json_t *value) {
    /* With 15 digits a decimal that a user wrote comes back as written. */
    json_dump_callback(value, add_chunk, out,
                       JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    json_decref(value);
}

void buffer_open_json(buffer *out, json_t *object) {
    buffer_add_json(out, object);
    out->size--;
}

const char *buffer_text(buffer *out) {
    *buffer_reserve(out, 1) = '\0';
    return out->data;
}
