/* What can be done to any viewer. The hub's thread only. */
#ifndef SERVER_HUB_VIEWER_H
#define SERVER_HUB_VIEWER_H

#include "server/hub/parts.h"

/* Has the next turn look at it. Call after anything that may give it something to be sent. */
void viewer_touch(viewer *who);
void viewer_untouch(viewer *who);

/* `reason` may be NULL. */
void viewer_close(viewer *who, int code, const problem *reason);

#endif
