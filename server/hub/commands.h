/* Acts on what clients send, within the limits on its size and rate. The hub's thread only. */
#ifndef SERVER_HUB_COMMANDS_H
#define SERVER_HUB_COMMANDS_H

#include "server/hub/parts.h"

/* Those that came before its trace. */
void viewer_start_commands(viewer *who);
void viewer_cancel_find(viewer *who);

#endif
