/* Text whose long lists are written only as it is read, so that it takes little memory however
 * long it is. Starts as {0}; the owner calls answer_free. One thread at a time, but the reader's
 * may be another than the writer's. */
#ifndef COMMON_BASE_ANSWER_H
#define COMMON_BASE_ANSWER_H

#include "common/base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

/* About how much is written at a time. */
enum { ANSWER_PIECE_BYTES = 64 << 10 };

typedef struct {
    uint64_t count;
    /* Called once for each item, in order. It cannot fail, and should take microseconds. */
    void (*write)(void *source, uint64_t index, buffer *out);
    void *source;
    void (*release)(void *source); /* optional */
    size_t bytes;                  /* of memory that the source keeps */
} item_list;

typedef struct {
    buffer text; /* append to it directly, but never take back what stands before a list */
    struct deferred_list *lists;
    size_t list_count, list_capacity;
    size_t lists_read, text_read;
} answer;

/* Takes the source. While the answer is short, items are written at once. */
void answer_add_list(answer *out, item_list items);

/* Whether `text` is all of it. */
static inline bool answer_is_whole(const answer *out) {
    return !out->list_count;
}

/* The memory that it keeps until it is read. */
size_t answer_bytes(const answer *out);

/* Appends the next piece; false if there was none left. */
bool answer_read(answer *from, buffer *piece);

/* Appends all that is left, and frees the answer. */
void answer_take(answer *from, buffer *out);

void answer_free(answer *out);

#endif
