/* Text is handled as bytes. A symbol is the bytes that show as one character. Any thread. */
#ifndef COMMON_BASE_SYMBOL_H
#define COMMON_BASE_SYMBOL_H

#include <jansson.h>
#include <stdbool.h>

/* A whole UTF-8 sequence, or else one byte. `at` must be before `end`. */
static inline size_t symbol_size(const char *at, const char *end) {
    unsigned char lead = (unsigned char)*at;
    if (lead < 0xc2) return 1;
    size_t size = 2U + (lead >= 0xe0) + (lead >= 0xf0);
    for (size_t i = 1; i < size; i++)
        if (at + i == end || (at[i] & 0xc0) != 0x80) return 1;
    return size;
}

/* Whether JSON can hold it, which jansson is asked. */
static inline bool symbol_is_utf8(const char *at, size_t size) {
    if (size == 1) return (unsigned char)*at < 0x80;
    json_t *string = json_stringn(at, size);
    bool valid = string != NULL;
    json_decref(string);
    return valid;
}

#endif
