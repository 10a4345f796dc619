/* Joins websockets to the hub, through libwebsockets. One thread at a time. */
#ifndef SERVER_STREAM_SOCKETS_H
#define SERVER_STREAM_SOCKETS_H

#include "server/hub/hub.h"
#include "server/stream/stream.h"

typedef struct sockets sockets;

typedef struct {
    void *context;
    void (*before_serving)(void *context); /* a connection: the hub's time may need to move on */
    void (*closed)(void *context);         /* once for each socket given to sockets_adopt */
} socket_hooks;

/* The hub's `wake` and `evict`. */
void socket_wake(void *link);
void socket_evict(void *link);

/* Borrows `flags` and the hub. sockets_wait ends early while `bell` is readable. */
sockets *sockets_open(const settings *flags, hub *center, int bell, const socket_hooks *hooks,
                      problem *error);

/* Answers the handshake and joins the hub. Takes the request's socket, but not its trace. */
void sockets_adopt(sockets *all, const stream_request *request);

/* Waits until something happens, or until that monotonic time, and serves what is ready. */
void sockets_wait(sockets *all, int64_t until_us);

/* Drops the connections that are left. */
void sockets_close(sockets *all);

#endif
