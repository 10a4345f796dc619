/* The websocket thread: it reads its mail, gives presence, the hall and the hub their turns, and
 * serves the sockets. */
#include "server/stream/stream.h"

#include "common/base/memory.h"
#include "server/hall/hall.h"
#include "server/stream/presence.h"
#include "server/stream/sockets.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    /* Serving thousands takes long, so the hub's time moves on this often within one turn. */
    TIME_STEP_US = 10000,
    GOODBYE_US = 1000000,
};

struct stream_server {
    const settings *flags;
    mailbox mail;
    pthread_t thread;
    atomic_bool stopping;
    atomic_uint_fast64_t viewers; /* with those on their way in */

    pthread_mutex_t statistics_lock;
    hub_statistics statistics;

    /* The websocket thread's own. */
    job_runner jobs;
    hub *center;
    presence *others;
    hall *players;
    sockets *connections;
    int64_t now_us, stop_us;
    letter *arrivals, **arrivals_end; /* adopted between turns, when lws is not serving others */
};

static void read_letter(stream_server *server, letter *news) {
    const char *run_id = news->request.run_id;
    switch (news->kind) {
    case LETTER_SOCKET:
        news->next = NULL;
        *server->arrivals_end = news;
        server->arrivals_end = &news->next;
        return;
    case LETTER_JOB:
        jobs_finish(&server->jobs, news->job);
        break;
    case LETTER_CHANGE:
        hub_run_changed(server->center, *run_id ? run_id : NULL);
        break;
    case LETTER_HOLD:
        hub_hold_run(server->center, run_id, news->sent_us);
        break;
    case LETTER_STOP:
        server->stop_us = server->now_us + GOODBYE_US;
        break;
    }
    free(news);
}

/* The time is taken before the mail, so the hub never passes a hold that it has yet to read. */
static void read_mail(stream_server *server) {
    server->now_us = monotonic_us();
    hub_set_time(server->center, server->now_us);
    for (letter *news = mailbox_take(&server->mail), *next; news; news = next) {
        next = news->next;
        read_letter(server, news);
    }
}

static void keep_time(void *context) {
    stream_server *server = context;
    if (monotonic_us() - server->now_us >= TIME_STEP_US) read_mail(server);
}

static void count_out(void *context) {
    ((stream_server *)context)->viewers--;
}

static void admit_arrivals(stream_server *server) {
    while (server->arrivals) {
        letter *news = server->arrivals;
        server->arrivals = news->next;
        if (!server->arrivals) server->arrivals_end = &server->arrivals;
        if (server->connections)
            sockets_adopt(server->connections, &news->request);
        else
            close(news->request.socket);
        trace_release(news->request.own_trace);
        free(news);
    }
}

static void publish_statistics(stream_server *server) {
    pthread_mutex_lock(&server->statistics_lock);
    server->statistics = hub_get_statistics(server->center);
    pthread_mutex_unlock(&server->statistics_lock);
}

static void *serve(void *context) {
    stream_server *server = context;
    for (;;) {
        read_mail(server);
        admit_arrivals(server);
        if (server->stopping) hub_close_all(server->center);
        if (server->now_us >= server->stop_us || (server->stopping && !server->viewers)) break;
        int64_t due_us = presence_turn(server->others, server->now_us);
        int64_t hall_due_us = hall_turn(server->players, server->now_us);
        due_us = LESSER(due_us, hall_due_us);
        int64_t hub_due_us = hub_turn(server->center);
        publish_statistics(server);
        sockets_wait(server->connections, LESSER(LESSER(due_us, hub_due_us), server->stop_us));
    }
    return NULL;
}

void stream_expect_command(stream_server *server, const char *run_id) {
    mailbox_post_about(&server->mail, (letter){.kind = LETTER_HOLD, .sent_us = monotonic_us()},
                       run_id);
}

static void take_apart(stream_server *server) {
    if (server->connections) sockets_close(server->connections);
    server->connections = NULL;
    server->jobs.stopping = true;
    while (server->jobs.away) {
        mailbox_await(&server->mail);
        read_mail(server);
    }
    presence_free(server->others);
    read_mail(server);
    admit_arrivals(server);
    hall_free(server->players);
    hub_free(server->center);
    mailbox_close(&server->mail);
    pthread_mutex_destroy(&server->statistics_lock);
    free(server);
}

stream_server *stream_start(const services *shared, problem *error) {
    const settings *flags = shared->flags;
    stream_server *server = xcalloc(1, sizeof *server);
    server->flags = flags;
    server->stop_us = INT64_MAX;
    server->arrivals_end = &server->arrivals;
    pthread_mutex_init(&server->statistics_lock, NULL);
    int failure = mailbox_open(&server->mail) ? 0 : errno;
    server->jobs.shared = shared;
    server->jobs.done = &server->mail;

    hub_hooks hooks = jobs_hooks(&server->jobs);
    hooks.wake = socket_wake;
    hooks.evict = socket_evict;
    server->players = hall_new(&server->jobs);
    hooks.guest = hall_guest(server->players);
    server->center = hub_new(flags, &hooks, store_is_shared(shared->database), monotonic_us());
    server->others = presence_new(server->center, &server->jobs);
    socket_hooks events = {.context = server, .before_serving = keep_time, .closed = count_out};
    if (!failure)
        server->connections =
            sockets_open(flags, server->center, server->mail.bell, &events, error);
    if (server->connections) failure = pthread_create(&server->thread, NULL, serve, server);
    if (failure)
        problem_set(error, PROBLEM_INTERNAL, "cannot start streaming: %s", strerror(failure));
    if (failure || !server->connections) {
        take_apart(server);
        return NULL;
    }
    return server;
}

bool stream_adopt(stream_server *server, const stream_request *request) {
    if (server->viewers++ >= server->flags->max_viewers || server->stopping) {
        server->viewers--;
        return false;
    }
    mailbox_post(&server->mail, &(letter){.kind = LETTER_SOCKET, .request = *request});
    return true;
}

stream_statistics stream_get_statistics(stream_server *server) {
    pthread_mutex_lock(&server->statistics_lock);
    hub_statistics seen = server->statistics;
    pthread_mutex_unlock(&server->statistics_lock);
    return (stream_statistics){.viewers = LESSER(server->viewers, server->flags->max_viewers),
                               .runs = seen.runs,
                               .messages = seen.messages,
                               .bytes = seen.bytes,
                               .snapshots = seen.snapshots,
                               .evictions = seen.evictions,

                               .snapshot_bytes = seen.snapshot_bytes};
}

void stream_stop(stream_server *server) {
    server->stopping = true;
    mailbox_post(&server->mail, &(letter){.kind = LETTER_STOP});
    pthread_join(server->thread, NULL);
    take_apart(server);
}
