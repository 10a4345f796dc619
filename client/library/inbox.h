/* Messages that arrived in pieces and have not been taken yet, with no I/O. A zeroed inbox is
 * empty. One thread at a time. */
#ifndef CLIENT_LIBRARY_INBOX_H
#define CLIENT_LIBRARY_INBOX_H

#include "client/library/fault.h"

#include <stddef.h>

enum { INBOX_MAX_MESSAGE = 1 << 20 }; /* the protocol's limit */

typedef struct {
    char *bytes; /* each message follows a heading with its size */
    char *inflated;
    size_t capacity;
    size_t taken, whole; /* the offsets between which whole messages wait */
    size_t partial;      /* how much has come of the next */
} inbox;

/* False for a message over the limit, or if there is no memory. */
bool inbox_add(inbox *box, const void *piece, size_t size, bool is_deflated, bool is_last,
               fault *error);

static inline bool inbox_has_message(const inbox *box) {
    return box->taken < box->whole;
}

/* The oldest of them, as text, valid until the next call; NULL if it cannot be inflated. */
const char *inbox_take(inbox *box, size_t *size, fault *error);
void inbox_free(inbox *box);

#endif
