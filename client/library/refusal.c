#include "client/library/refusal.h"

#include "common/base/memory.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { SWITCHING_PROTOCOLS = 101, MAX_RETRY_AFTER_SECONDS = 60, BODY_SECONDS = 10 };

static const char *header(struct lws *connection, enum lws_token_indexes name, char *text,
                          int room) {
    if (lws_hdr_copy(connection, text, room, name) <= 0) *text = '\0';
    return text;
}

void refusal_note(refusal *self, struct lws *connection) {
    unsigned status = lws_http_client_http_response(connection);
    if (!status || status == SWITCHING_PROTOCOLS) return;
    self->status = status;
    char text[128];
    header(connection, WSI_TOKEN_HTTP_LOCATION, self->location, sizeof self->location);
    self->has_problem = strstr(header(connection, WSI_TOKEN_HTTP_CONTENT_TYPE, text, sizeof text),
                               "application/problem+json");
    long seconds =
        strtol(header(connection, WSI_TOKEN_HTTP_RETRY_AFTER, text, sizeof text), NULL, 10);
    self->retry_after_ms = seconds > 0 ? LESSER(seconds, MAX_RETRY_AFTER_SECONDS) * 1000 : 0;
}

static int read_body(struct lws *connection) {
    char buffer[LWS_PRE + 2048], *start = buffer + LWS_PRE;
    int room = sizeof buffer - LWS_PRE;
    return lws_http_client_read(connection, &start, &room) < 0 ? -1 : 0;
}

int refusal_fetch(refusal *self, struct lws *connection, enum lws_callback_reasons reason,
                  const void *bytes, size_t size) {
    switch (reason) {
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        lws_set_timeout(connection, PENDING_TIMEOUT_HTTP_CONTENT, BODY_SECONDS);
        /* With another status, it would explain something else. */
        return lws_http_client_http_response(connection) == self->status ? 0 : -1;
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP:
        return read_body(connection);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ:
        if (size > sizeof self->body - self->body_size) return -1;
        memcpy(self->body + self->body_size, bytes, size);
        self->body_size += size;
        return 0;
    default:
        return 0;
    }
}

void refusal_explain(const refusal *self, fault *error) {
    unsigned status = self->status;
    json_t *problem = json_loadb(self->body, self->body_size, 0, NULL);
    const char *detail = json_string_value(json_object_get(problem, "detail"));
    if (detail)
        fault_set(error, "%s (HTTP %u)", detail, status);
    else if (*self->location)
        fault_set(error, "the server redirects to %s", self->location);
    else
        fault_set(error, "the server answered HTTP %u instead of opening a websocket", status);
    json_decref(problem);
    error->temporary = status == 408 || status == 429 || status >= 500;
}
