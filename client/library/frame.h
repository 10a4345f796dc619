/* The client's half of RFC 6455 framing, with no I/O. Any thread. */
#ifndef CLIENT_LIBRARY_FRAME_H
#define CLIENT_LIBRARY_FRAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    FRAME_MAX_HEADER = 10,
    FRAME_MAX_PAYLOAD = 1 << 20, /* the protocol's limit on a whole message */
    FRAME_MAX_SHORT = 125,       /* the payload of a control frame, and of all that we send */
    FRAME_MASK_SIZE = 4,
    FRAME_MAX_SENT = 2 + FRAME_MASK_SIZE + FRAME_MAX_SHORT,
};

typedef enum {
    FRAME_CONTINUATION = 0,
    FRAME_TEXT = 1,
    FRAME_CLOSE = 8,
    FRAME_PING = 9,
    FRAME_PONG = 10,
} frame_kind;

typedef struct {
    frame_kind kind;
    bool final;
    const uint8_t *payload; /* within the bytes that were read */
    size_t payload_size;
    size_t size; /* with its header */
} frame;

typedef enum { FRAME_BROKEN, FRAME_INCOMPLETE, FRAME_READ } frame_result;

frame_result frame_read(const uint8_t *bytes, size_t size, frame *found);

/* `size` is at most FRAME_MAX_SHORT. Returns the size of the frame. */
size_t frame_write(frame_kind kind, const void *payload, size_t size,
                   const uint8_t mask[FRAME_MASK_SIZE], uint8_t out[FRAME_MAX_SENT]);

#endif
