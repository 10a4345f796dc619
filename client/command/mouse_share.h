/* Saves a mouse's recording, and races it on a server. One thread. */
#ifndef CLIENT_COMMAND_MOUSE_SHARE_H
#define CLIENT_COMMAND_MOUSE_SHARE_H

#include "client/command/remote.h"

/* A new object, as a recording's file holds it: a body for POST /runs. */
json_t *mouse_recording_to_json(const maze *grid, const char *title, buffer *commands);

/* Adds the lanes of another recording's file, which must be of the same maze. */
bool mouse_add_rival(json_t *race, const char *path, problem *error);

#endif
