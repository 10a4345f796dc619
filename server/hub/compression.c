#include "server/hub/compression.h"

#include "server/hub/viewer.h"

#include <stdlib.h>

/* Less gains nothing, and more takes over a tenth of a millisecond. */
enum { LEAST_BYTES = 256, IN_PLACE_BYTES = 4 << 10 };

typedef struct deflation {
    hub_job job;
    message *plain, *made;
    LIST_HEAD(, viewer) waiting;
} deflation;

/* With no twin, as after a job that was refused, it is sent as it is. */
static void take_twin(viewer *who) {
    message *plain = who->sending;
    if (!plain->deflated) return;
    who->sending = message_retain(plain->deflated);
    message_release(plain);
}

void compression_cancel(viewer *who) {
    if (who->awaits_deflation) LIST_REMOVE(who, in_deflation);
    who->awaits_deflation = false;
}

static void make_twin(hub_job *job) {
    deflation *work = (deflation *)job;
    work->made = message_deflate(work->plain->text, work->plain->size);
}

static void hand_out(hub_job *job) {
    deflation *work = (deflation *)job;
    work->plain->deflated = work->made;
    work->plain->deflating = NULL;
    for (viewer *who; (who = LIST_FIRST(&work->waiting));) {
        compression_cancel(who);
        take_twin(who);
        viewer_touch(who);
    }
    message_release(work->plain);
    free(work);
}

static void await_twin(viewer *who) {
    message *plain = who->sending;
    if (!plain->deflating) {
        plain->deflating = xmalloc(1, sizeof(deflation));
        *plain->deflating =
            (deflation){.job = {.kind = JOB_LIGHT, .work = make_twin, .finish = hand_out},
                        .plain = message_retain(plain)};
        hub_submit(who->owner, &plain->deflating->job);
    }
    LIST_INSERT_HEAD(&plain->deflating->waiting, who, in_deflation);
    who->awaits_deflation = true;
}

void compression_start(viewer *who) {
    message *plain = who->sending;
    if (!who->wishes.compress || plain->is_deflated || plain->size < LEAST_BYTES) return;
    if (!plain->deflated && plain->size <= IN_PLACE_BYTES)
        plain->deflated = message_deflate(plain->text, plain->size);
    if (plain->deflated)
        take_twin(who);
    else
        await_twin(who);
}
