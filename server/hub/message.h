/* An encoded message, shared by the viewers that it is being sent to. One thread at a time. */
#ifndef SERVER_HUB_MESSAGE_H
#define SERVER_HUB_MESSAGE_H

#include "common/base/buffer.h"

typedef struct {
    size_t references, size;
    char text[];
} message;

/* Copies the buffer's contents and empties it, for use again. */
message *message_take(buffer *text);

/* The object's members after a `type`. Releases the caller's reference to `members`. */
message *message_of_json(const char *type, json_t *members);

message *message_retain(message *shared);
void message_release(message *shared); /* accepts NULL */

#endif
