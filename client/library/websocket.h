/* One libwebsockets connection, from dialling to closing. It answers pings, and sends its own to
 * find a server that has vanished. One thread at a time. */
#ifndef CLIENT_LIBRARY_WEBSOCKET_H
#define CLIENT_LIBRARY_WEBSOCKET_H

#include "client/library/address.h"

#include <stddef.h>
#include <stdint.h>

enum { WEBSOCKET_MAX_SENT = 128 };

typedef enum { IO_FAILED, IO_WAITING, IO_DONE } io_result;

typedef struct websocket websocket;

typedef struct {
    int close_code;         /* 0 if the server sent none */
    int64_t retry_after_ms; /* 0 if it asked for no delay */
} websocket_ending;

/* NULL on a fault. Borrows `place`. `extra` is added to its query. Blocks only to look up a name.
 */
websocket *websocket_open(const address *place, const char *extra, const char *ca_file,
                          fault *error);

/* Says goodbye if it can do so at once. Accepts NULL. */
void websocket_close(websocket *link);

/* Gives the next message, valid until the next call. IO_FAILED is any end of the connection. */
io_result websocket_receive(websocket *link, const char **text, size_t *size, fault *error);

/* After IO_WAITING, waits at most this long for something to happen. False if a signal ended it. */
bool websocket_wait(websocket *link, int timeout_ms);

/* Queues a text shorter than WEBSOCKET_MAX_SENT. False if the last one has not gone yet, or the
 * connection is not open. */
bool websocket_send(websocket *link, const char *text);

websocket_ending websocket_how_ended(const websocket *link);

#endif
