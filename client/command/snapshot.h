/* A client's state in the words of the stream protocol. One thread. */
#ifndef CLIENT_COMMAND_SNAPSHOT_H
#define CLIENT_COMMAND_SNAPSHOT_H

#include <jansson.h>
#include <mazecast.h>

/* A new `snapshot` message in one part, without `last_step`. The client must have a state. */
json_t *snapshot_of(mazecast_client *client);

#endif
