/* Who a player is. Pure functions, so any thread. */
#ifndef SERVER_HALL_PLAYER_H
#define SERVER_HALL_PLAYER_H

#include "server/store/hall.h"

enum { MAX_SECRET_BYTES = 128, PLAYER_NAME_SIZE = 32 };

/* What is stored in place of the secret. It differs from run to run. */
void player_key(const char *run_id, const char *secret, char key[PLAYER_KEY_SIZE]);

/* Such as "Brave Otter 42". Every part is from a list, so a secret cannot spell anything. */
void player_name(const char *key, char name[PLAYER_NAME_SIZE]);

#endif
