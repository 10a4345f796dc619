/* Parses a client's message. A pure function, so any thread. */
#ifndef SERVER_HUB_INBOUND_H
#define SERVER_HUB_INBOUND_H

#include "server/playback.h"

typedef enum {
    INBOUND_PLAYBACK,
    INBOUND_FOLLOW,
    INBOUND_FIND,
    INBOUND_PING,
    INBOUND_RESYNC,
    INBOUND_ANSWER,
    INBOUND_WALK,
} inbound_type;

typedef struct {
    inbound_type type;
    playback_change change; /* for playback */
    uint32_t x, y;          /* for find; not yet checked against a maze */
    json_t *for_guest;      /* an answer or a walk, unread; the caller releases it */
} inbound;

bool inbound_parse(const void *bytes, size_t size, inbound *parsed, problem *error);

#endif
