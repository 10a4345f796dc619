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

/* The one way to grow an array: makes `items` hold at least `needed`, with room to spare so that
 * adding one at a time stays linear. It names its arguments more than once. */
#define GROW(items, capacity, needed)                                                              \
    ((needed) <= (capacity)                                                                        \
         ? (void)0                                                                                 \
         : (void)((items) =                                                                        \
                      xrealloc((void *)(items), (capacity) = grown_capacity(capacity, needed),     \
                               sizeof *(items))))

static inline size_t grown_capacity(size_t capacity, size_t needed) {
    return GREATER(needed, capacity + capacity / 2 + 64);
}

#endif
