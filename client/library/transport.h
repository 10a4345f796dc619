/* A TCP or TLS connection that never blocks, except to look up a name. One thread at a time.
 *
 * Everything outgoing passes through a queue in memory and is sent with MSG_NOSIGNAL, since
 * OpenSSL's own writes to a socket can raise SIGPIPE. */
#ifndef CLIENT_LIBRARY_TRANSPORT_H
#define CLIENT_LIBRARY_TRANSPORT_H

#include "client/library/address.h"

#include <poll.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { IO_FAILED, IO_WAITING, IO_DONE } io_result;

typedef struct transport transport;

/* Starts to connect; NULL on a fault. Borrows `place`. `ca_file` may be NULL. */
transport *transport_open(const address *place, const char *ca_file, int64_t now_ms, fault *error);
void transport_close(transport *wire); /* accepts NULL */

/* Call until it is done, before reading or writing. Tries each of the host's addresses. */
io_result transport_connect(transport *wire, int64_t now_ms, fault *error);

/* Adds what it read to `*size`. The end of the connection is a temporary fault. */
io_result transport_read(transport *wire, void *bytes, size_t room, size_t *size, fault *error);

/* Queues all the bytes, and sends what it can. */
bool transport_write(transport *wire, const void *bytes, size_t size, fault *error);

/* What to wait for after IO_WAITING. */
struct pollfd transport_interest(const transport *wire);

#endif
