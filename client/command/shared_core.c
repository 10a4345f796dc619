#include "client/command/shared_core.h"

#include <stdatomic.h>

static atomic_bool taken[CPU_SETSIZE];

void shared_core_take(shared_core *self, pid_t partner) {
    int core = sched_getcpu();
    if (core < 0 || core >= CPU_SETSIZE ||
        sched_getaffinity(0, sizeof self->before, &self->before) != 0 ||
        atomic_exchange(&taken[core], true))
        return;
    self->is_held = true;
    self->core = core;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(core, &one);
    sched_setaffinity(0, sizeof one, &one);
    sched_setaffinity(partner, sizeof one, &one);
}

void shared_core_leave(shared_core *self) {
    if (!self->is_held) return;
    sched_setaffinity(0, sizeof self->before, &self->before);
    taken[self->core] = self->is_held = false;
}
