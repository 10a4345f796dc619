#include "server/http/connections.h"

#include "common/base/memory.h"
#include "server/playback.h"

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <sys/socket.h>

enum { SLOWEST_BYTES_PER_SECOND = 16 * 1024, SURPLUS_PATIENCE_US = 2000000 };

struct connection {
    LIST_ENTRY(connection) link;
    int socket_fd;
    bool surplus;
    _Atomic int64_t deadline_us;
};

struct connections {
    const settings *flags;
    pthread_mutex_t lock;
    LIST_HEAD(, connection) list;
    atomic_uint_least64_t admitted;
};

connections *connections_new(const settings *flags) {
    connections *all = xcalloc(1, sizeof *all);
    all->flags = flags;
    pthread_mutex_init(&all->lock, NULL);
    return all;
}

void connections_free(connections *all) {
    pthread_mutex_destroy(&all->lock);
    free(all);
}

bool connection_is_surplus(connections *all, connection *one) {
    if (!one->surplus) return false;
    pthread_mutex_lock(&all->lock);
    one->surplus = all->admitted >= all->flags->max_connections;
    if (!one->surplus) all->admitted++;
    pthread_mutex_unlock(&all->lock);
    return one->surplus;
}

connection *connections_add(connections *all, int socket_fd) {
    connection *one = xcalloc(1, sizeof *one);
    one->socket_fd = socket_fd;
    one->surplus = true;
    if (connection_is_surplus(all, one))
        one->deadline_us = monotonic_us() + SURPLUS_PATIENCE_US;
    else
        connection_set_deadline(all, one, monotonic_us(), 0);
    pthread_mutex_lock(&all->lock);
    LIST_INSERT_HEAD(&all->list, one, link);
    pthread_mutex_unlock(&all->lock);
    return one;
}

void connections_remove(connections *all, connection *one) {
    pthread_mutex_lock(&all->lock);
    LIST_REMOVE(one, link);
    if (!one->surplus) all->admitted--;
    pthread_mutex_unlock(&all->lock);
    free(one);
}

uint64_t connections_count(connections *all) {
    return all->admitted;
}

bool connections_are_crowded(connections *all, connection *one) {
    return one->surplus || all->admitted > all->flags->max_connections / 4;
}

client_state connection_client_state(const connection *one) {
    struct pollfd end = {.fd = one->socket_fd, .events = POLLRDHUP};
    if (poll(&end, 1, 0) <= 0) return CLIENT_PRESENT;
    return end.revents & (POLLHUP | POLLERR) ? CLIENT_GONE : CLIENT_DONE_SENDING;
}

void connection_set_deadline(connections *all, connection *one, int64_t since_us, uint64_t bytes) {
    uint64_t seconds = all->flags->idle_seconds + bytes / SLOWEST_BYTES_PER_SECOND;
    one->deadline_us = since_us + (int64_t)seconds * 1000000;
}

void connection_extend_deadline(connections *all, connection *one, uint64_t bytes) {
    int64_t earned_us = one->deadline_us + (int64_t)(bytes * 1000000 / SLOWEST_BYTES_PER_SECOND);
    int64_t latest_us = monotonic_us() + (int64_t)all->flags->idle_seconds * 1000000;
    one->deadline_us = LESSER(earned_us, latest_us);
}

void connection_clear_deadline(connection *one) {
    one->deadline_us = INT64_MAX;
}

/* libmicrohttpd sees the end of the stream, and closes the connection itself. */
void connections_close_overdue(connections *all) {
    int64_t now_us = monotonic_us();
    pthread_mutex_lock(&all->lock);
    connection *one;
    LIST_FOREACH(one, &all->list, link) {
        if (one->deadline_us < now_us) shutdown(one->socket_fd, SHUT_RDWR);
    }
    pthread_mutex_unlock(&all->lock);
}
