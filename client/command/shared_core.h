/* Two who only take turns are fastest on one core. Left alone the scheduler parts them, and each
 * turn then waits for an idle core to wake, which takes longer than the turn. Any thread. */
#ifndef CLIENT_COMMAND_SHARED_CORE_H
#define CLIENT_COMMAND_SHARED_CORE_H

#include <sched.h>
#include <stdbool.h>

/* Starts as {0}. */
typedef struct {
    bool is_held;
    int core;
    cpu_set_t before;
} shared_core;

/* Keeps this thread and that process to the core that this thread is on, unless another pair has
 * it. */
void shared_core_take(shared_core *self, pid_t partner);

/* Frees this thread again. */
void shared_core_leave(shared_core *self);

#endif
