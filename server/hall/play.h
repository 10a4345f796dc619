/* Reads what a player sends: an answer, or part of a walk. Pure functions, so any thread. */
#ifndef SERVER_HALL_PLAY_H
#define SERVER_HALL_PLAY_H

#include "common/maze/maze.h"

/* Borrows from the message. */
typedef struct {
    bool walks;
    uint32_t round;
    const char *secret;
    const json_t *at; /* an answer has this or a lane */
    uint32_t lane;
    uint32_t from;
    const json_t *cells;
} play;

/* Checks all that can be checked without the round. */
bool play_read(json_t *message, play *parsed, problem *error);

/* The cell for an [x, y] of a play. Fails if the maze has none there. */
bool play_find_cell(const maze *grid, const json_t *place, cell *at, problem *error);

#endif
