#include "client/library/inbox.h"

#include <stdlib.h>
#include <string.h>

static void drop_taken(inbox *box) {
    if (!box->taken) return;
    size_t end = box->whole + (box->partial ? sizeof box->partial + box->partial : 0);
    memmove(box->bytes, box->bytes + box->taken, end - box->taken);
    box->whole -= box->taken;
    box->taken = 0;
}

bool inbox_add(inbox *box, const void *piece, size_t size, bool is_last, fault *error) {
    if (size > INBOX_MAX_MESSAGE - box->partial)
        return fault_set(error, "the server sent a websocket message of over 1 MiB");
    drop_taken(box);
    size_t start = box->whole + sizeof box->partial + box->partial, end = start + size;
    if (end > box->capacity) {
        char *larger = realloc(box->bytes, 2 * end);
        if (!larger) return fault_set(error, "out of memory");
        box->bytes = larger;
        box->capacity = 2 * end;
    }
    if (size) memcpy(box->bytes + start, piece, size);
    box->partial += size;
    if (!is_last) return true;
    memcpy(box->bytes + box->whole, &box->partial, sizeof box->partial);
    box->whole = end;
    box->partial = 0;
    return true;
}

const char *inbox_take(inbox *box, size_t *size) {
    if (box->taken == box->whole) return NULL;
    memcpy(size, box->bytes + box->taken, sizeof *size);
    const char *message = box->bytes + box->taken + sizeof *size;
    box->taken += sizeof *size + *size;
    return message;
}
