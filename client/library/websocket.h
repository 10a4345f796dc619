/* One websocket connection, from dialling to closing. It answers pings, and sends its own to find
 * a server that has vanished. One thread at a time.
 *
 * libwebsockets is not used here because it sets the whole process's SIGPIPE action and log. */
#ifndef CLIENT_LIBRARY_WEBSOCKET_H
#define CLIENT_LIBRARY_WEBSOCKET_H

#include "client/library/transport.h"

/* After IO_WAITING, call websocket_receive again within this time, even if nothing arrives. */
enum { WEBSOCKET_TICK_MS = 500 };

typedef struct websocket websocket;

typedef struct {
    int close_code;         /* 0 if the server sent none */
    int64_t retry_after_ms; /* 0 if it asked for no delay */
} websocket_ending;

/* NULL on a fault. Borrows `place`. `extra` is added to its query. */
websocket *websocket_open(const address *place, const char *extra, const char *ca_file,
                          int64_t now_ms, fault *error);

/* Says goodbye if it can do so at once. Accepts NULL. */
void websocket_close(websocket *link);

/* Gives the next message, valid until the next call. IO_FAILED is any end of the connection. */
io_result websocket_receive(websocket *link, int64_t now_ms, const char **text, size_t *size,
                            fault *error);

/* Only after a message has arrived, and at most FRAME_MAX_SHORT bytes. */
bool websocket_send(websocket *link, const char *text, fault *error);

struct pollfd websocket_interest(const websocket *link);
websocket_ending websocket_how_ended(const websocket *link);

#endif
