#include "common/base/answer.h"

#include "common/base/memory.h"

#include <stdlib.h>

typedef struct deferred_list {
    item_list items;
    uint64_t next;
    size_t place; /* in the text */
} deferred_list;

static void release(deferred_list *list) {
    if (list->items.release) list->items.release(list->items.source);
}

/* Whether that was the last item. */
static bool write_until(deferred_list *list, buffer *out, size_t size) {
    while (list->next < list->items.count && out->size < size)
        list->items.write(list->items.source, list->next++, out);
    if (list->next < list->items.count) return false;
    release(list);
    return true;
}

void answer_add_list(answer *out, item_list items) {
    deferred_list list = {.items = items};
    if (write_until(&list, &out->text, ANSWER_PIECE_BYTES)) return;
    list.place = out->text.size;
    GROW(out->lists, out->list_capacity, out->list_count + 1);
    out->lists[out->list_count++] = list;
}

size_t answer_bytes(const answer *out) {
    size_t bytes = out->text.size;
    for (size_t i = out->lists_read; i < out->list_count; i++)
        bytes += out->lists[i].items.bytes;
    return bytes;
}

bool answer_read(answer *from, buffer *piece) {
    size_t begin = piece->size, full = begin + ANSWER_PIECE_BYTES;
    while (piece->size < full) {
        deferred_list *list =
            from->lists_read < from->list_count ? &from->lists[from->lists_read] : NULL;
        size_t text_left = (list ? list->place : from->text.size) - from->text_read;
        if (text_left) {
            size_t size = LESSER(text_left, full - piece->size);
            buffer_add(piece, from->text.data + from->text_read, size);
            from->text_read += size;
        } else if (list) {
            from->lists_read += write_until(list, piece, full);
        } else {
            break;
        }
    }
    return piece->size > begin;
}

void answer_take(answer *from, buffer *out) {
    while (answer_read(from, out))
        continue;
    answer_free(from);
}

void answer_free(answer *out) {
    for (size_t i = out->lists_read; i < out->list_count; i++)
        release(&out->lists[i]);
    free(out->lists);
    buffer_free(&out->text);
    *out = (answer){0};
}
