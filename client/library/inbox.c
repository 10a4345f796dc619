#include "client/library/inbox.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct {
    uint32_t size, is_deflated;
} heading;

static void drop_taken(inbox *box) {
    if (!box->taken) return;
    size_t end = box->whole + (box->partial ? sizeof(heading) + box->partial : 0);
    memmove(box->bytes, box->bytes + box->taken, end - box->taken);
    box->whole -= box->taken;
    box->taken = 0;
}

bool inbox_add(inbox *box, const void *piece, size_t size, bool is_deflated, bool is_last,
               fault *error) {
    if (size > INBOX_MAX_MESSAGE - box->partial)
        return fault_set(error, "the server sent a websocket message of over 1 MiB");
    drop_taken(box);
    size_t start = box->whole + sizeof(heading) + box->partial, end = start + size;
    if (end > box->capacity) {
        char *larger = realloc(box->bytes, 2 * end);
        if (!larger) return fault_set(error, "out of memory");
        box->bytes = larger;
        box->capacity = 2 * end;
    }
    if (size) memcpy(box->bytes + start, piece, size);
    box->partial += size;
    if (!is_last) return true;
    memcpy(box->bytes + box->whole, &(heading){(uint32_t)box->partial, is_deflated},
           sizeof(heading));
    box->whole = end;
    box->partial = 0;
    return true;
}

/* The result may not outgrow a message, whatever the bytes claim. */
static const char *inflate_message(inbox *box, const char *packed, size_t *size, fault *error) {
    if (!box->inflated && !(box->inflated = malloc(INBOX_MAX_MESSAGE))) {
        fault_set(error, "out of memory");
        return NULL;
    }
    uLongf room = INBOX_MAX_MESSAGE;
    if (uncompress((Bytef *)box->inflated, &room, (const Bytef *)packed, *size) == Z_OK) {
        *size = room;
        return box->inflated;
    }
    fault_set(error,
              "the server sent a binary websocket message that does not inflate to 1 MiB or less");
    return NULL;
}

const char *inbox_take(inbox *box, size_t *size, fault *error) {
    heading head;
    memcpy(&head, box->bytes + box->taken, sizeof head);
    *size = head.size;
    const char *message = box->bytes + box->taken + sizeof head;
    box->taken += sizeof head + head.size;
    return head.is_deflated ? inflate_message(box, message, size, error) : message;
}

void inbox_free(inbox *box) {
    free(box->bytes);
    free(box->inflated);
    *box = (inbox){0};
}
