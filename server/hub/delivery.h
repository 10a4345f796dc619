/* Chooses and encodes a viewer's next message at the moment that it can be written. Nothing is
 * queued for a viewer but answers, so a slow one costs no more than a fast one. The hub's thread
 * only. */
#ifndef SERVER_HUB_DELIVERY_H
#define SERVER_HUB_DELIVERY_H

#include "server/hub/parts.h"

/* Wakes the viewer if it is owed something, or else notes when to look again. */
void delivery_plan(viewer *who);

#endif
