#include "server/hub/window.h"

#include "common/base/memory.h"

enum {
    PING_EVERY_BYTES = 16 << 10,
    LEAST_BYTES = 48 << 10,
    MOST_BYTES = 4 << 20,
    QUEUE_US = 300000, /* how much longer than an idle link a round trip may take */
    MOST_GROWTH = 3,   /* a link may let a short burst through faster than it can keep up */
};

typedef struct {
    uint64_t sent, on_the_way;
    int64_t time_us;
} receipt;

_Static_assert(2 * sizeof(receipt) == WINDOW_PING_BYTES, "a ping carries one receipt");

/* As letters, because after a text message libwebsockets holds a pong to UTF-8 too. */
static void spell(receipt sent, char *letters) {
    const uint8_t *bytes = (const uint8_t *)&sent;
    for (size_t i = 0; i < sizeof sent; i++) {
        letters[2 * i] = (char)('a' + bytes[i] / 16);
        letters[2 * i + 1] = (char)('a' + bytes[i] % 16);
    }
}

static receipt unspell(const char *letters) {
    receipt echo;
    for (size_t i = 0; i < sizeof echo; i++)
        ((uint8_t *)&echo)[i] = (uint8_t)((letters[2 * i] - 'a') * 16 + letters[2 * i + 1] - 'a');
    return echo;
}

window window_new(void) {
    return (window){.size = LEAST_BYTES, .best_trip_us = UINT32_MAX};
}

bool window_is_full(const window *link) {
    return link->sent - link->read >= link->size;
}

bool window_wants_ping(const window *link) {
    return link->sent - link->pinged >= PING_EVERY_BYTES;
}

void window_ping(window *link, int64_t now_us, char payload[WINDOW_PING_BYTES]) {
    link->pinged = link->sent;
    spell((receipt){link->sent, link->sent - link->read, now_us}, payload);
}

void window_pong(window *link, int64_t now_us, const void *payload, size_t size) {
    if (size != WINDOW_PING_BYTES) return;
    receipt echo = unspell(payload);
    if (echo.sent < link->read || echo.sent > link->sent || echo.time_us < 0 ||
        echo.time_us > now_us)
        return;
    link->read = echo.sent;
    int64_t trip_us = GREATER(now_us - echo.time_us, 1);
    link->best_trip_us = (uint32_t)LESSER(link->best_trip_us, trip_us);
    double growth = LESSER(((double)link->best_trip_us + QUEUE_US) / (double)trip_us, MOST_GROWTH);
    link->size =
        (uint32_t)LESSER(GREATER((double)echo.on_the_way * growth, LEAST_BYTES), MOST_BYTES);
}
