/* An encoded message, shared by the viewers that it is being sent to. One thread at a time. */
#ifndef SERVER_HUB_MESSAGE_H
#define SERVER_HUB_MESSAGE_H

#include "common/base/buffer.h"
#include <stdbool.h>

typedef struct message {
    size_t references, size;
    bool is_deflated;
    struct message *deflated;    /* its twin, once someone has needed one */
    struct deflation *deflating; /* the job that is making that */
    char text[];
} message;

/* Copies the buffer's contents and empties it, for use again. */
message *message_take(buffer *text);

/* The object's members after a `type`. Releases the caller's reference to `members`. */
message *message_of_json(const char *type, json_t *members);

/* A new message in zlib's format. Any thread. */
message *message_deflate(const char *text, size_t size);

message *message_retain(message *shared);
void message_release(message *shared); /* accepts NULL */

#endif
