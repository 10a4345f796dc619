/* The live side of talks and rounds; see docs/hall.md. It is the hub's guest: it tells viewers of
 * the caption and the round, takes their answers and moves, and has the store keep them. Like the
 * hub it never waits. The websocket thread only. */
#ifndef SERVER_HALL_HALL_H
#define SERVER_HALL_HALL_H

#include "server/stream/jobs.h"

typedef struct hall hall;

/* Borrows the runner. Free it when every viewer has left and every job is back. */
hall *hall_new(job_runner *runner);
void hall_free(hall *whole);

hub_guest hall_guest(hall *whole);

/* Does what is due; call it just before hub_turn. Returns when to call again. */
int64_t hall_turn(hall *whole, int64_t now_us);

#endif
