#include "client/library/frame.h"

#include <string.h>

enum { FINAL = 0x80, MASKED = 0x80, LENGTH_IN_TWO_BYTES = 126, LENGTH_IN_EIGHT_BYTES = 127 };

frame_result frame_read(const uint8_t *bytes, size_t size, frame *found) {
    if (size < 2) return FRAME_INCOMPLETE;
    unsigned kind = bytes[0] & ~FINAL; /* with the reserved bits, so that they make it unknown */
    bool final = bytes[0] & FINAL;
    bool is_control = kind == FRAME_CLOSE || kind == FRAME_PING || kind == FRAME_PONG;
    if (!is_control && kind != FRAME_TEXT && kind != FRAME_CONTINUATION) return FRAME_BROKEN;
    if (bytes[1] & MASKED) return FRAME_BROKEN;
    if (is_control && (!final || bytes[1] > FRAME_MAX_SHORT)) return FRAME_BROKEN;

    size_t header = bytes[1] == LENGTH_IN_EIGHT_BYTES ? 10
                    : bytes[1] == LENGTH_IN_TWO_BYTES ? 4
                                                      : 2;
    if (size < header) return FRAME_INCOMPLETE;
    uint64_t length = header == 2 ? bytes[1] : 0;
    for (size_t i = 2; i < header; i++)
        length = length << 8 | bytes[i];
    if (length > FRAME_MAX_PAYLOAD) return FRAME_BROKEN;
    if (size - header < length) return FRAME_INCOMPLETE;
    *found = (frame){.kind = kind,
                     .final = final,
                     .payload = bytes + header,
                     .payload_size = length,
                     .size = header + length};
    return FRAME_READ;
}

size_t frame_write(frame_kind kind, const void *payload, size_t size,
                   const uint8_t mask[FRAME_MASK_SIZE], uint8_t out[FRAME_MAX_SENT]) {
    out[0] = FINAL | kind;
    out[1] = MASKED | size;
    memcpy(out + 2, mask, FRAME_MASK_SIZE);
    for (size_t i = 0; i < size; i++)
        out[2 + FRAME_MASK_SIZE + i] = ((const uint8_t *)payload)[i] ^ mask[i % FRAME_MASK_SIZE];
    return 2 + FRAME_MASK_SIZE + size;
}
