/* All that the hub learns from other servers: which runs have changed, and how many watch them
 * there. It is the store's listener. The websocket thread only. */
#ifndef SERVER_STREAM_PRESENCE_H
#define SERVER_STREAM_PRESENCE_H

#include "server/stream/jobs.h"

typedef struct presence presence;

/* Borrows both. */
presence *presence_new(hub *center, job_runner *runner);

/* Exchanges counts if that is due. Returns when to call again. */
int64_t presence_turn(presence *others, int64_t now_us);

/* Once its job is back. No notice comes after this. */
void presence_free(presence *others);

#endif
