/* What only PostgreSQL has: its URLs, and notices between servers. */
#ifndef SERVER_STORE_POSTGRES_H
#define SERVER_STORE_POSTGRES_H

#include "server/store/store.h"

#define NOTICE_CHANNEL "mazecast_runs"

typedef struct notices notices;

bool is_postgres_url(const char *location);

/* Starts a thread that calls `listener` for every run announced, and with NULL whenever it has
 * connected, since it then missed some. It reconnects by itself. `url` must outlive it. */
notices *notices_start(const char *url, store_listener *listener, void *context, problem *error);

/* Waits for the thread to end. Takes NULL. */
void notices_stop(notices *watch);

#endif
