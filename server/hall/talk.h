/* Checks a talk's form; see docs/hall.md. A slide's maze and solvers are checked when it is shown,
 * as any command's are. Pure functions, so any thread. */
#ifndef SERVER_HALL_TALK_H
#define SERVER_HALL_TALK_H

#include "server/store/store.h"

enum { MAX_SLIDES = 500, MAX_TALK_BYTES = 4 << 20 };

bool talk_check(json_t *talk, problem *error);

/* For store_put_talk, from a talk that has been checked. */
void talk_list_lanes(const json_t *talk, char lanes[MAX_SLIDES + 1]);

/* As fields_text, within MAX_CAPTION_BYTES. */
bool caption_read(fields *from, const char *name, const char **text);

#endif
