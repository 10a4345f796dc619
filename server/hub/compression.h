/* Deflates a message once for all who are sent it. The hub's thread only. */
#ifndef SERVER_HUB_COMPRESSION_H
#define SERVER_HUB_COMPRESSION_H

#include "server/hub/parts.h"

/* Swaps what the viewer is about to be sent for its deflated twin, if it takes those. A large one
 * is made by a job, and the viewer `awaits_deflation` until it is touched. */
void compression_start(viewer *who);
void compression_cancel(viewer *who);

#endif
