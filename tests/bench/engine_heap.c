/* Counts the heap that our own code holds; the linker's --wrap sends its calls here. The kernel's
 * figures are too coarse for a small maze. */
#include "common/base/memory.h"
#include "tests/bench/engine.h"

#include <malloc.h>
#include <stdint.h>

void *real_malloc(size_t bytes) __asm__("__real_malloc");
void *real_realloc(void *old, size_t bytes) __asm__("__real_realloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void real_free(void *block) __asm__("__real_free");
void *counted_malloc(size_t bytes) __asm__("__wrap_malloc");
void *counted_realloc(void *old, size_t bytes) __asm__("__wrap_realloc");
void *counted_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void counted_free(void *block) __asm__("__wrap_free");

static int64_t held, peak;

static void *count_in(void *block) {
    held += (int64_t)malloc_usable_size(block);
    peak = GREATER(peak, held);
    return block;
}

void *counted_malloc(size_t bytes) {
    return count_in(real_malloc(bytes));
}

void *counted_realloc(void *old, size_t bytes) {
    held -= (int64_t)malloc_usable_size(old);
    return count_in(real_realloc(old, bytes));
}

void *counted_calloc(size_t count, size_t size) {
    return count_in(real_calloc(count, size));
}

void counted_free(void *block) {
    held -= (int64_t)malloc_usable_size(block);
    real_free(block);
}

double heap_take_peak(void) {
    double bytes = (double)peak;
    held = peak = 0;
    return bytes;
}
