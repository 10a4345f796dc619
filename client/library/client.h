/* What lies behind the public handle. */
#ifndef CLIENT_LIBRARY_CLIENT_H
#define CLIENT_LIBRARY_CLIENT_H

#include "client/library/parser.h"
#include "client/library/websocket.h"

/* A change of clock that the server has yet to hear of. */
typedef struct {
    enum { WISH_NONE, WISH_FOLLOW, WISH_OWN_CLOCK } kind;
    int64_t position; /* or -1 */
    double speed;     /* or 0 */
    bool paused;
    bool restores; /* what a lost connection had, which a swap in the meantime cancels */
} clock_wish;

struct mazecast_client {
    address place;
    char *ca_file;
    uint64_t give_up_ms;
    parser stream;
    websocket *link; /* NULL between attempts */
    clock_wish wish;
    fault error;
    mazecast_event last;
    bool explained; /* `error` holds the last thing that the server said */

    unsigned failures; /* attempts since the stream last moved on */
    bool offline;
    int64_t offline_since_ms, dialled_ms, retry_at_ms;

    /* What the getters return. */
    char *json;
    mazecast_state shown_state;
    mazecast_lane shown_lanes[MAX_LANES];
    mazecast_cell shown_cell;
    mazecast_op shown_op;
};

/* The wait before the next attempt: it doubles with each failure up to a cap, and `random`
 * picks a point in its upper three quarters, so that a crowd does not return all at once. */
int64_t backoff_ms(unsigned failures, uint32_t random);

#endif
