/* The runs that are watched here, kept in step with the store. The hub's thread only. */
#ifndef SERVER_HUB_CHANNEL_H
#define SERVER_HUB_CHANNEL_H

#include "server/hub/parts.h"

channel *channel_find(hub *center, const char *id); /* or NULL */
void channel_join(viewer *who, const char *id);
void channel_leave(viewer *who);
void channel_reload(channel *run);

/* Tells the viewers how many they are, if that has changed and they were not told just now. */
void channel_announce_count(channel *run);

/* Starts a viewer on its first trace, or another. */
void viewer_show(viewer *who, trace *steps);

#endif
