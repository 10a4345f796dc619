/* Allocation that cannot fail: sizes are checked against the limits first, so running out means
 * the process was given too little memory, and it says so and aborts. Release with free().
 * Any thread. */
#ifndef COMMON_BASE_MEMORY_H
#define COMMON_BASE_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

_Noreturn void out_of_memory(void);

__attribute__((returns_nonnull)) void *xmalloc(size_t count, size_t size);
__attribute__((returns_nonnull)) void *xcalloc(size_t count, size_t size);
__attribute__((returns_nonnull)) void *xrealloc(void *old, size_t count, size_t size);
__attribute__((returns_nonnull)) void *xmemdup(const void *source, size_t count, size_t size);
__attribute__((returns_nonnull)) char *xstrdup(const char *text);

#endif
