#include "common/base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void out_of_memory(void) {
    fputs("mazecast: out of memory\n", stderr);
    abort();
}

static void *require(void *block) {
    if (!block) out_of_memory();
    return block;
}

void *xmalloc(size_t count, size_t size) {
    return xrealloc(NULL, count, size);
}

void *xcalloc(size_t count, size_t size) {
    return require(calloc(GREATER(count, 1), GREATER(size, 1)));
}

void *xrealloc(void *old, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes)) out_of_memory();
    return require(realloc(old, GREATER(bytes, 1)));
}

void *xmemdup(const void *source, size_t count, size_t size) {
    void *copy = xmalloc(count, size);
    return count ? memcpy(copy, source, count * size) : copy;
}

char *xstrdup(const char *text) {
    return xmemdup(text, strlen(text) + 1, 1);
}
