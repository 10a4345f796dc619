/* A mouse's recording as a lane. Any thread. */
#ifndef COMMON_MOUSE_REPLAY_H
#define COMMON_MOUSE_REPLAY_H

#include "common/solvers/solver.h"

/* Plays commands that recording_check has passed, a step for each move. The path is the best run.
 * `out` may be NULL. */
solution recording_replay(const char *commands, const maze *grid, uint64_t budget, sink *out);

#endif
