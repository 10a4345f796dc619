#include "common/base/memory.h"
#include "server/log.h"
#include "server/store/driver.h"
#include "server/store/postgres.h"

#include <errno.h>
#include <libpq-fe.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { RECONNECT_MS = 500, QUIET_MS = 5000 };

struct notices {
    const char *url;
    store_listener *listener;
    void *context;
    int stop; /* readable once the thread should end */
    pthread_t thread;
};

typedef enum { WOKEN_BY_TIME, WOKEN_BY_SOCKET, WOKEN_TO_STOP } wake_reason;

static wake_reason wait_for(const notices *watch, int socket, int timeout_ms) {
    struct pollfd sources[] = {{watch->stop, POLLIN, 0}, {socket, POLLIN, 0}};
    if (poll(sources, COUNT_OF(sources), timeout_ms) <= 0) return WOKEN_BY_TIME;
    return sources[0].revents ? WOKEN_TO_STOP : WOKEN_BY_SOCKET;
}

static bool subscribe(PGconn *connection, problem *error) {
    return postgres_driver.run(connection, &(statement){.sql = "LISTEN " NOTICE_CHANNEL}, error);
}

/* Returns when the connection is lost, or true when it is time to stop. */
static bool relay(const notices *watch, PGconn *connection) {
    for (;;) {
        for (PGnotify *notice; (notice = PQnotifies(connection)); PQfreemem(notice))
            watch->listener(watch->context, notice->extra);
        wake_reason reason = wait_for(watch, PQsocket(connection), QUIET_MS);
        if (reason == WOKEN_TO_STOP) return true;
        /* Only asking something tells a quiet connection from a dead one. */
        problem error;
        if (reason == WOKEN_BY_TIME ? !subscribe(connection, &error) : !PQconsumeInput(connection))
            return false;
    }
}

static void *listen_until_stopped(void *argument) {
    const notices *watch = argument;
    bool was_lost = false;
    do {
        problem error;
        PGconn *connection = postgres_driver.connect(watch->url, &error);
        if (connection && subscribe(connection, &error)) {
            if (was_lost) log_line(LEVEL_INFO, "PostgreSQL is back");
            watch->listener(watch->context, NULL);
            was_lost = !relay(watch, connection);
            if (was_lost) log_line(LEVEL_WARN, "lost PostgreSQL; reconnecting");
        }
        if (connection) postgres_driver.disconnect(connection);
    } while (wait_for(watch, -1, RECONNECT_MS) != WOKEN_TO_STOP);
    return NULL;
}

notices *notices_start(const char *url, store_listener *listener, void *context, problem *error) {
    notices *watch = xmalloc(1, sizeof *watch);
    *watch = (notices){
        .url = url, .listener = listener, .context = context, .stop = eventfd(0, EFD_CLOEXEC)};
    int failure =
        watch->stop < 0 ? errno : pthread_create(&watch->thread, NULL, listen_until_stopped, watch);
    if (!failure) return watch;
    problem_set(error, PROBLEM_UNAVAILABLE, "cannot listen for changes: %s", strerror(failure));
    if (watch->stop >= 0) close(watch->stop);
    free(watch);
    return NULL;
}

void notices_stop(notices *watch) {
    if (!watch) return;
    eventfd_write(watch->stop, 1);
    pthread_join(watch->thread, NULL);
    close(watch->stop);
    free(watch);
}
