#include "client/library/websocket.h"

#include "client/library/inbox.h"
#include "client/library/loop.h"
#include "client/library/refusal.h"
#include "client/library/trust.h"
#include "common/base/version.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PING_AFTER_SECONDS = 15,
    LOST_AFTER_SECONDS = 30,
    MAX_TURNS_A_CALL = 256, /* so that a flood of empty frames cannot outlast the timeout */
    GOODBYE_TURNS = 3,
    /* libwebsockets cuts a longer request line or Host header short. */
    MAX_TARGET = 2030,
    MAX_AUTHORITY = 119,
};

typedef enum { CONNECTING, OPEN, LEAVING, REFUSED, ASKING_WHY, ENDED } stage;

struct websocket {
    const address *place;
    char target[MAX_TARGET + 1];
    loop events;
    trust tls;
    struct lws *connection; /* while the websocket is open */
    stage stage;
    fault ending;
    int close_code;
    refusal refused;
    inbox received;
    bool paused, progressed;
    lws_usec_t heard_at;
    size_t outgoing_size;
    unsigned char outgoing[LWS_PRE + WEBSOCKET_MAX_SENT];
};

static int end(websocket *link) {
    link->stage = ENDED;
    return -1;
}

static void note_failure(websocket *link, const char *why) {
    const char *server = link->place->authority;
    if (link->tls.objection)
        fault_set(&link->ending, "the certificate of %s is not trusted: %s", server,
                  link->tls.objection);
    else if (link->tls.failure)
        fault_set_temporary(&link->ending, "TLS with %s failed: %s", server, link->tls.failure);
    else
        fault_set_temporary(&link->ending, "cannot connect to %s%s%s", server, why ? ": " : "",
                            why ? why : "");
    link->stage = link->refused.status ? REFUSED : ENDED;
}

static void note_close(websocket *link, const unsigned char *payload, size_t size) {
    int code = size >= 2 ? payload[0] << 8 | payload[1] : LWS_CLOSE_STATUS_NO_STATUS;
    int reason_size = size > 2 ? (int)size - 2 : 0;
    /* libwebsockets reports the codes that it does not know, such as 1013, as a protocol error. */
    char code_words[24] = "";
    if (code != LWS_CLOSE_STATUS_PROTOCOL_ERR)
        snprintf(code_words, sizeof code_words, " with code %d", code);
    fault_set(&link->ending, "the server closed the stream%s%s%.*s", code_words,
              reason_size ? ": " : "", reason_size, reason_size ? (const char *)payload + 2 : "");
    link->ending.temporary = code != 1000 && (code < 1007 || code > 1009);
    link->close_code = code;
    end(link);
}

static void note_loss(websocket *link) {
    bool silent = lws_now_usecs() - link->heard_at >= (LOST_AFTER_SECONDS - 1) * LWS_US_PER_SEC;
    fault_set_temporary(&link->ending, "%s %s", link->place->authority,
                        silent ? "does not answer" : "closed the connection");
    end(link);
}

static void note_life(websocket *link) {
    link->heard_at = lws_now_usecs();
    link->progressed = true;
    lws_validity_confirmed(link->connection);
}

static int take_piece(websocket *link, const void *piece, size_t size) {
    note_life(link);
    bool is_deflated = lws_frame_is_binary(link->connection);
    bool is_last = lws_is_final_fragment(link->connection);
    if (!inbox_add(&link->received, piece, size, is_deflated, is_last, &link->ending))
        return end(link);
    if (!link->paused && link->received.whole > LOOP_READ_SIZE) {
        link->paused = true;
        lws_rx_flow_control(link->connection, 0);
    }
    return 0;
}

static int write_outgoing(websocket *link) {
    size_t size = link->outgoing_size;
    link->outgoing_size = 0;
    if (!size) return 0;
    int written = lws_write(link->connection, link->outgoing + LWS_PRE, size, LWS_WRITE_TEXT);
    return written < (int)size ? -1 : 0;
}

static int while_connecting(websocket *link, struct lws *connection,
                            enum lws_callback_reasons reason, void *in, size_t size) {
    static const unsigned char agent[] = "libmazecast/" PRODUCT_VERSION;
    static const unsigned char wish[] = "Mazecast-Compress:", method[] = "deflate";
    unsigned char **cursor = in, *last;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        last = *cursor + size;
        return lws_add_http_header_by_token(connection, WSI_TOKEN_HTTP_USER_AGENT, agent,
                                            sizeof agent - 1, cursor, last) ||
               lws_add_http_header_by_name(connection, wish, method, sizeof method - 1, cursor,
                                           last);
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        refusal_note(&link->refused, connection);
        note_failure(link, in);
        return 0;
    case LWS_CALLBACK_WSI_DESTROY:
        note_failure(link, NULL);
        return 0;
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        link->connection = connection;
        link->stage = OPEN;
        note_life(link);
        return 0;
    default:
        return 0;
    }
}

static int while_open(websocket *link, enum lws_callback_reasons reason, void *in, size_t size) {
    switch (reason) {
    case LWS_CALLBACK_CLIENT_RECEIVE:
        return take_piece(link, in, size);
    case LWS_CALLBACK_CLIENT_RECEIVE_PONG:
        note_life(link);
        return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_outgoing(link);
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        note_close(link, in, size);
        return 0;
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        note_loss(link);
        return 0;
    default:
        return 0;
    }
}

static int on_event(struct lws *connection, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size) {
    websocket *link = user;
    if (!link || !connection || user != lws_wsi_user(connection)) return 0;
    bool is_gone = reason == LWS_CALLBACK_CLIENT_CLOSED || reason == LWS_CALLBACK_WSI_DESTROY;
    if (is_gone) link->connection = NULL;
    switch (link->stage) {
    case CONNECTING:
        return while_connecting(link, connection, reason, in, size);
    case OPEN:
        return while_open(link, reason, in, size);
    case LEAVING:
        if (reason != LWS_CALLBACK_CLIENT_WRITEABLE) return 0;
        lws_close_reason(connection, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
        return end(link);
    case ASKING_WHY:
        if (is_gone || reason == LWS_CALLBACK_COMPLETED_CLIENT_HTTP) end(link);
        return refusal_fetch(&link->refused, connection, reason, in, size);
    default:
        return 0;
    }
}

/* With no method, asks for a websocket. */
static bool dial(websocket *link, const char *method) {
    static const lws_retry_bo_t patience = {.secs_since_valid_ping = PING_AFTER_SECONDS,
                                            .secs_since_valid_hangup = LOST_AFTER_SECONDS};
    const address *place = link->place;
    struct lws_client_connect_info call = {
        .address = place->host,
        .port = (int)strtol(place->port, NULL, 10),
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (place->secure ? LCCSCF_USE_SSL : 0),
        .alpn = "http/1.1",
        .method = method,
        .host = place->authority,
        .path = link->target,
        .retry_and_idle_policy = &patience,
        .userdata = link,
    };
    return loop_dial(&link->events, &call);
}

static bool prepare(websocket *link, const char *extra, const char *ca_file, fault *error) {
    const address *place = link->place;
    int query_length = (int)strlen(place->query);
    if (query_length && !*extra) query_length--; /* nothing follows its last ampersand */
    if (snprintf(link->target, sizeof link->target, "%s%s%.*s%s", place->path,
                 query_length || *extra ? "?" : "", query_length, place->query, extra) > MAX_TARGET)
        return fault_set(error,
                         "the stream's path and query are longer than %d bytes: share the maze as "
                         "a run, and use the run's link",
                         MAX_TARGET);
    if (strlen(place->authority) > MAX_AUTHORITY)
        return fault_set(error, "the link's host and port are longer than %d bytes", MAX_AUTHORITY);
    if (place->secure && !trust_prepare(&link->tls, place->host, ca_file, error)) return false;
    return loop_open(&link->events, on_event, link->tls.context) ||
           fault_set_temporary(error, "cannot start libwebsockets: no memory or file descriptors");
}

websocket *websocket_open(const address *place, const char *extra, const char *ca_file,
                          fault *error) {
    websocket *link = calloc(1, sizeof *link);
    if (!link) {
        fault_set(error, "out of memory");
        return NULL;
    }
    link->place = place;
    if (!prepare(link, extra, ca_file, error)) {
        websocket_close(link);
        return NULL;
    }
    if (!dial(link, NULL) && link->stage == CONNECTING) note_failure(link, NULL);
    return link;
}

void websocket_close(websocket *link) {
    if (!link) return;
    if (link->stage == OPEN) {
        link->stage = LEAVING;
        lws_callback_on_writable(link->connection);
    }
    for (int turn = 0; turn < GOODBYE_TURNS && link->connection; turn++)
        loop_turn(&link->events, 0);
    end(link);
    loop_close(&link->events);
    SSL_CTX_free(link->tls.context);
    inbox_free(&link->received);
    free(link);
}

bool websocket_send(websocket *link, const char *text) {
    if (link->stage != OPEN || link->outgoing_size) return false;
    link->outgoing_size = strnlen(text, WEBSOCKET_MAX_SENT);
    memcpy(link->outgoing + LWS_PRE, text, link->outgoing_size);
    lws_callback_on_writable(link->connection);
    return true;
}

/* Reads only while no whole message waits, so that a slow caller holds the server back. */
static void catch_up(websocket *link) {
    const inbox *box = &link->received;
    link->progressed = true;
    for (int turn = 0; turn < MAX_TURNS_A_CALL && link->progressed; turn++) {
        if (inbox_has_message(box) || link->stage == ENDED) break;
        if (link->paused && link->connection)
            lws_rx_flow_control(link->connection, LWS_RXFLOW_REASON_APPLIES_ENABLE |
                                                      LWS_RXFLOW_REASON_USER_BOOL |
                                                      LWS_RXFLOW_REASON_FLAG_PROCESS_NOW);
        link->paused = link->progressed = false;
        loop_turn(&link->events, 0);
    }
    if (link->stage != REFUSED) return;
    link->stage = ASKING_WHY;
    if (!link->refused.has_problem || !dial(link, "GET")) end(link);
}

io_result websocket_receive(websocket *link, const char **text, size_t *size, fault *error) {
    catch_up(link);
    if (inbox_has_message(&link->received))
        return (*text = inbox_take(&link->received, size, error)) ? IO_DONE : IO_FAILED;
    if (link->stage != ENDED) return IO_WAITING;
    if (link->refused.status) refusal_explain(&link->refused, &link->ending);
    *error = link->ending;
    return IO_FAILED;
}

bool websocket_wait(websocket *link, int timeout_ms) {
    return loop_turn(&link->events, timeout_ms);
}

websocket_ending websocket_how_ended(const websocket *link) {
    return (websocket_ending){link->close_code, link->refused.retry_after_ms};
}
