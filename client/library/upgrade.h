/* The HTTP exchange that opens a websocket, with no I/O. Any thread. */
#ifndef CLIENT_LIBRARY_UPGRADE_H
#define CLIENT_LIBRARY_UPGRADE_H

#include "client/library/transport.h"

enum { UPGRADE_MAX_ANSWER = 32768 };

typedef struct {
    char accept[29];        /* what the server must answer */
    size_t answer_size;     /* once it has */
    int64_t retry_after_ms; /* from a refusal; or 0 */
} upgrade;

/* The request, which the caller frees; or NULL. `extra` follows the address's own query. */
char *upgrade_request(upgrade *exchange, const address *place, const char *extra);

/* Judges the bytes so far. A refusal waits for its explanation, unless the answer has `ended`. */
io_result upgrade_read(upgrade *exchange, const char *bytes, size_t size, bool ended, fault *error);

#endif
