#include "client/library/websocket.h"

#include "client/library/frame.h"
#include "client/library/upgrade.h"

#include <openssl/rand.h>
#include <stdlib.h>
#include <string.h>

enum {
    CONNECT_MS = 10000,
    UPGRADE_MS = 60000, /* the server may have a large trace to compute first */
    PING_AFTER_MS = 15000,
    PONG_WITHIN_MS = 15000,
    MAX_FRAMES_A_CALL = 256, /* so that a flood of pings cannot outlast the caller's timeout */
    CLOSE_NO_CODE = 1005,
};

typedef enum { CONNECTING, UPGRADING, OPEN } stage;

struct websocket {
    const address *place;
    transport *wire;
    stage stage;
    char *request;
    upgrade exchange;
    int64_t deadline_ms;
    bool pinged;
    bool in_message; /* its first frame has come, but not its last */
    bool has_more;   /* frames that are waiting in `received` */
    int close_code;
    size_t read_size, received_size, message_size;
    uint8_t received[FRAME_MAX_HEADER + FRAME_MAX_PAYLOAD];
    char message[FRAME_MAX_PAYLOAD];
};

websocket *websocket_open(const address *place, const char *extra, const char *ca_file,
                          int64_t now_ms, fault *error) {
    websocket *link = calloc(1, sizeof *link);
    if (link) link->request = upgrade_request(&link->exchange, place, extra);
    if (!link || !link->request) {
        fault_set(error, "out of memory");
    } else {
        link->place = place;
        link->deadline_ms = now_ms + CONNECT_MS;
        link->wire = transport_open(place, ca_file, now_ms, error);
        if (link->wire) return link;
    }
    websocket_close(link);
    return NULL;
}

static bool send_frame(websocket *link, frame_kind kind, const void *payload, size_t size,
                       fault *error) {
    uint8_t mask[FRAME_MASK_SIZE], bytes[FRAME_MAX_SENT];
    if (size > FRAME_MAX_SHORT || RAND_bytes(mask, sizeof mask) != 1)
        return fault_set(error, "cannot make a websocket frame");
    return transport_write(link->wire, bytes, frame_write(kind, payload, size, mask, bytes), error);
}

bool websocket_send(websocket *link, const char *text, fault *error) {
    return send_frame(link, FRAME_TEXT, text, strlen(text), error);
}

void websocket_close(websocket *link) {
    if (!link) return;
    static const uint8_t normal_closure[] = {1000 >> 8, 1000 & 0xff};
    fault ignored;
    if (link->stage == OPEN)
        send_frame(link, FRAME_CLOSE, normal_closure, sizeof normal_closure, &ignored);
    transport_close(link->wire);
    free(link->request);
    free(link);
}

static io_result read_more(websocket *link, fault *error) {
    link->received_size -= link->read_size;
    if (link->read_size)
        memmove(link->received, link->received + link->read_size, link->received_size);
    link->read_size = 0;
    return transport_read(link->wire, link->received + link->received_size,
                          sizeof link->received - link->received_size, &link->received_size, error);
}

static io_result send_request(websocket *link, int64_t now_ms, fault *error) {
    io_result result = transport_connect(link->wire, now_ms, error);
    if (result != IO_DONE) return result;
    link->stage = UPGRADING;
    link->deadline_ms = now_ms + UPGRADE_MS;
    bool sent = transport_write(link->wire, link->request, strlen(link->request), error);
    return sent ? IO_DONE : IO_FAILED;
}

static io_result read_answer(websocket *link, int64_t now_ms, fault *error) {
    io_result verdict = IO_WAITING;
    while (verdict == IO_WAITING) {
        io_result result = read_more(link, error);
        if (result == IO_WAITING) return result;
        verdict = upgrade_read(&link->exchange, (const char *)link->received, link->received_size,
                               result == IO_FAILED, error);
        if (result == IO_FAILED) return result;
    }
    if (verdict == IO_FAILED) return verdict;
    link->stage = OPEN;
    link->read_size = link->exchange.answer_size;
    link->deadline_ms = now_ms + UPGRADE_MS;
    return IO_DONE;
}

static io_result broken(fault *error) {
    fault_set(error, "the server sent a websocket message that is broken, binary or over 1 MiB");
    return IO_FAILED;
}

static io_result take_close(websocket *link, const frame *next, fault *error) {
    bool has_code = next->payload_size >= 2;
    int code = has_code ? next->payload[0] << 8 | next->payload[1] : CLOSE_NO_CODE;
    int reason_size = has_code ? (int)next->payload_size - 2 : 0;
    fault_set(error, "the server closed the stream with code %d%s%.*s", code,
              reason_size ? ": " : "", reason_size, next->payload + (has_code ? 2 : 0));
    error->temporary = code != 1000 && (code < 1007 || code > 1009);
    link->close_code = code;
    return IO_FAILED;
}

/* IO_DONE when the frame completes a message. */
static io_result take_frame(websocket *link, const frame *next, fault *error) {
    if (next->kind == FRAME_CLOSE) return take_close(link, next, error);
    if (next->kind == FRAME_PONG) return IO_WAITING;
    if (next->kind == FRAME_PING) {
        bool sent = send_frame(link, FRAME_PONG, next->payload, next->payload_size, error);
        return sent ? IO_WAITING : IO_FAILED;
    }
    if (link->in_message != (next->kind == FRAME_CONTINUATION)) return broken(error);
    if (!link->in_message) link->message_size = 0;
    if (next->payload_size > sizeof link->message - link->message_size) return broken(error);
    memcpy(link->message + link->message_size, next->payload, next->payload_size);
    link->message_size += next->payload_size;
    link->in_message = !next->final;
    return next->final ? IO_DONE : IO_WAITING;
}

static io_result read_message(websocket *link, int64_t now_ms, fault *error) {
    link->has_more = false;
    for (int turn = 0; turn < MAX_FRAMES_A_CALL; turn++) {
        frame next;
        frame_result found = frame_read(link->received + link->read_size,
                                        link->received_size - link->read_size, &next);
        if (found == FRAME_BROKEN) return broken(error);
        if (found == FRAME_READ) {
            link->read_size += next.size;
            io_result result = take_frame(link, &next, error);
            if (result != IO_WAITING) return result;
        } else {
            io_result result = read_more(link, error);
            if (result != IO_DONE) return result;
            link->deadline_ms = now_ms + PING_AFTER_MS;
            link->pinged = false;
        }
    }
    link->has_more = true;
    return IO_WAITING;
}

static io_result handle_silence(websocket *link, int64_t now_ms, fault *error) {
    if (link->stage != OPEN || link->pinged) {
        fault_set_temporary(error, "%s does not answer", link->place->authority);
        return IO_FAILED;
    }
    link->pinged = true;
    link->deadline_ms = now_ms + PONG_WITHIN_MS;
    return send_frame(link, FRAME_PING, "", 0, error) ? IO_WAITING : IO_FAILED;
}

io_result websocket_receive(websocket *link, int64_t now_ms, const char **text, size_t *size,
                            fault *error) {
    io_result result = IO_DONE;
    if (link->stage == CONNECTING) result = send_request(link, now_ms, error);
    if (result == IO_DONE && link->stage == UPGRADING) result = read_answer(link, now_ms, error);
    if (result == IO_DONE) result = read_message(link, now_ms, error);
    if (result == IO_WAITING && now_ms > link->deadline_ms)
        return handle_silence(link, now_ms, error);
    *text = link->message;
    *size = link->message_size;
    return result;
}

struct pollfd websocket_interest(const websocket *link) {
    struct pollfd interest = transport_interest(link->wire);
    if (link->has_more) interest.events |= POLLOUT; /* all but always true, so no waiting */
    return interest;
}

websocket_ending websocket_how_ended(const websocket *link) {
    return (websocket_ending){link->close_code, link->exchange.retry_after_ms};
}
