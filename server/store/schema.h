/* The tables and their history. */
#ifndef SERVER_STORE_SCHEMA_H
#define SERVER_STORE_SCHEMA_H

#include "server/store/session.h"

/* Brings an empty or older database up to date, all or nothing, even if several servers start at
 * once. Refuses a newer one, or another program's, without writing to it. */
bool schema_prepare(pool *connections, problem *error);

#endif
