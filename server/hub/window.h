/* Keeps what is on its way to a viewer to a fraction of a second of its link. The socket cannot
 * tell: proxies and access points buffer many seconds, all of it stale when it arrives. So pings go
 * among the messages, and each pong says how far the client has read. Plain values. */
#ifndef SERVER_HUB_WINDOW_H
#define SERVER_HUB_WINDOW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t sent, pinged, read; /* bytes since the start */
    uint32_t size;
    uint32_t best_trip_us;
} window;

enum { WINDOW_PING_BYTES = 48 };

window window_new(void);
bool window_is_full(const window *link);
bool window_wants_ping(const window *link);

/* Writes a ping's payload, and takes it back. A client that forges one sets only its own pace. */
void window_ping(window *link, int64_t now_us, char payload[WINDOW_PING_BYTES]);
void window_pong(window *link, int64_t now_us, const void *payload, size_t size);

#endif
