/* An HTTP answer that did not open a websocket. libwebsockets gives its headers but not its body,
 * which a plain GET of the same address fetches. One thread at a time. */
#ifndef CLIENT_LIBRARY_REFUSAL_H
#define CLIENT_LIBRARY_REFUSAL_H

#include "client/library/fault.h"

#include <libwebsockets.h>

typedef struct {
    unsigned status; /* 0 if there has been no refusal */
    bool has_problem;
    int64_t retry_after_ms;
    char location[1024];
    size_t body_size;
    char body[8192];
} refusal;

/* Takes note of the answer to an upgrade, if there is one and it refuses. */
void refusal_note(refusal *self, struct lws *connection);

/* Handles an event of the plain GET, and returns what its callback should. */
int refusal_fetch(refusal *self, struct lws *connection, enum lws_callback_reasons reason,
                  const void *bytes, size_t size);

void refusal_explain(const refusal *self, fault *error);

#endif
