#include "server/stream/presence.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum { EXCHANGE_US = 1000000 };

struct presence {
    hub_job exchange; /* first, so that the job leads to the rest */
    hub *center;
    job_runner *runner;
    int64_t due_us;

    /* The job's, while `runs` is not NULL. */
    run_audience *runs;
    size_t count;
    bool exchanged;
};

static void exchange_counts(hub_job *job) {
    presence *others = (presence *)job;
    problem error; /* the store has logged it, and the next exchange is a second away */
    others->exchanged = store_exchange_audiences(others->runner->shared->database, others->runs,
                                                 others->count, &error);
}

static void take_counts(hub_job *job) {
    presence *others = (presence *)job;
    for (size_t i = 0; others->exchanged && i < others->count; i++)
        hub_take_audience(others->center, &others->runs[i]);
    free(others->runs);
    others->runs = NULL;
}

int64_t presence_turn(presence *others, int64_t now_us) {
    if (now_us < others->due_us) return others->due_us;
    /* One more after the last viewer has gone takes this server out of the others' counts. */
    if (!others->runs && (others->count || hub_get_statistics(others->center).runs)) {
        others->runs = hub_list_audiences(others->center, &others->count);
        others->exchanged = false;
        jobs_submit(others->runner, &others->exchange);
    }
    return others->due_us = now_us + EXCHANGE_US;
}

/* Any thread. */
static void on_run_changed(void *mail, const char *run_id) {
    mailbox_post_about(mail, (letter){.kind = LETTER_CHANGE}, run_id);
}

presence *presence_new(hub *center, job_runner *runner) {
    presence *others = xmalloc(1, sizeof *others);
    *others =
        (presence){.exchange = {.kind = JOB_READ, .work = exchange_counts, .finish = take_counts},
                   .center = center,
                   .runner = runner};
    store_listen(runner->shared->database, on_run_changed, runner->done);
    return others;
}

void presence_free(presence *others) {
    store_listen(others->runner->shared->database, NULL, NULL);
    free(others);
}
