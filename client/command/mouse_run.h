/* One run of a user's mouse in one maze. Any thread. */
#ifndef CLIENT_COMMAND_MOUSE_RUN_H
#define CLIENT_COMMAND_MOUSE_RUN_H

#include "client/command/program.h"
#include "common/maze/maze.h"

typedef struct {
    uint32_t moves;
    double seconds, silence;
} mouse_limits;

/* Starts `words`, and answers it until it ends or reaches a limit. Returns a new object: the
 * figures of mms_to_json, `moves`, `replies`, `seconds`, `ended`, `detail` and `unknown_commands`,
 * and `stderr` after a failure. NULL if the program cannot be started. Appends to `recording`
 * unless that is NULL. */
json_t *mouse_run(const char *const *words, const maze *grid, mouse_limits allowed,
                  buffer *recording, problem *error);

#endif
