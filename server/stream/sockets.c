/* This uses the default poll loop. With libuv an idle connection is free, but every message costs
 * half as much again, and it is messages that limit an audience. */
#include "server/stream/sockets.h"

#include "common/base/memory.h"
#include "server/log.h"

#include <errno.h>
#include <fcntl.h>
#include <libwebsockets.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/timerfd.h>
#include <unistd.h>

enum { SEND_BUFFER_BYTES = 64 << 10, PIECES_PER_TURN = 8 };

struct sockets {
    const settings *flags;
    hub *center;
    socket_hooks hooks;
    struct lws_context *context;
    struct lws_vhost *vhost;
    int timer; /* lws's own timers spin through their last millisecond */
    int64_t timer_us;
    const stream_request *adopting;
    unsigned char piece[LWS_PRE + HUB_PIECE_BYTES];
};

typedef struct {
    viewer *who;
    bool was_full, closing;
} connection;

void socket_wake(void *link) {
    lws_callback_on_writable(link);
}

void socket_evict(void *link) {
    /* A reset, or the kernel would go on holding what the client has not read. */
    struct linger reset = {.l_onoff = 1, .l_linger = 0};
    setsockopt(lws_get_socket_fd(link), SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
    lws_set_timeout(link, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
}

static bool join(sockets *all, struct lws *link, connection *client) {
    const stream_request *asked = all->adopting;
    if (!asked) return false;
    all->adopting = NULL;
    viewer_request request = {.run_id = *asked->run_id ? asked->run_id : NULL,
                              .own_trace = asked->own_trace,
                              .own_clock = asked->own_clock,
                              .all = asked->all,
                              .has_from = asked->has_from,
                              .from = asked->from,
                              .trace_id = asked->trace_id,
                              .wishes = asked->wishes};
    client->who = hub_join(all->center, &request, link);
    return true;
}

/* False if the connection is to be closed. */
static bool write_piece(struct lws *link, const delivery *next, unsigned char *bytes) {
    switch (next->kind) {
    case SEND_TEXT:
    case SEND_BINARY: {
        int kind = next->kind == SEND_TEXT ? LWS_WRITE_TEXT : LWS_WRITE_BINARY;
        return lws_write(link, bytes, next->size,
                         lws_write_ws_flags(kind, next->first, next->last)) >= 0;
    }
    case SEND_PING:
        return lws_write(link, bytes, next->size, LWS_WRITE_PING) >= 0;
    case SEND_CLOSE:
        lws_close_reason(link, (enum lws_close_status)next->close_code, NULL, 0);
        return false;
    default:
        return true;
    }
}

static bool serve(sockets *all, struct lws *link, connection *client) {
    unsigned char *bytes = all->piece + LWS_PRE;
    /* Closing twice would cut short the wait for the client's answer, and could lose the code. */
    if (client->closing) return true;
    /* A ping can wait long behind steps, so one who makes room in a full socket counts as alive. */
    if (client->was_full) hub_heard(client->who);
    client->was_full = false;
    for (int count = 0; count < PIECES_PER_TURN && !client->was_full; count++) {
        delivery next = hub_next(client->who, (char *)bytes);
        client->closing = !write_piece(link, &next, bytes);
        if (client->closing) return false;
        if (!next.more) return true;
        client->was_full = lws_send_pipe_choked(link);
    }
    lws_callback_on_writable(link);
    return true;
}

static int on_viewer(struct lws *link, enum lws_callback_reasons reason, void *user, void *in,
                     size_t size) {
    if (!user) return 0;
    sockets *all = lws_context_user(lws_get_context(link));
    connection *client = user;
    if (reason == LWS_CALLBACK_ESTABLISHED) return join(all, link, client) ? 0 : -1;
    switch (reason) {
    case LWS_CALLBACK_SERVER_WRITEABLE:
        all->hooks.before_serving(all->hooks.context);
        return !client->who || serve(all, link, client) ? 0 : -1;
    case LWS_CALLBACK_RECEIVE:
        all->hooks.before_serving(all->hooks.context);
        if (client->who) hub_receive(client->who, in, size, lws_is_final_fragment(link));
        return 0;
    case LWS_CALLBACK_RECEIVE_PONG:
        all->hooks.before_serving(all->hooks.context);
        if (client->who) hub_pong(client->who, in, size);
        return 0;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        return size == 1 ? -1 : 0; /* half a code must not be echoed */
    case LWS_CALLBACK_CLOSED:
        if (!client->who) return 0;
        hub_leave(client->who);
        client->who = NULL;
        all->hooks.closed(all->hooks.context);
        return 0;
    default:
        return 0;
    }
}

/* The bell and the timer are watched only so that they end the wait. */
static int on_alarm(struct lws *link, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size) {
    (void)link, (void)reason, (void)user, (void)in, (void)size;
    return 0;
}

static const struct lws_protocols protocols[] = {
    {.name = "viewer",
     .callback = on_viewer,
     .per_session_data_size = sizeof(connection),
     .rx_buffer_size = 512,
     .tx_packet_size = 2 * HUB_PIECE_BYTES},
    {.name = "alarm", .callback = on_alarm},
    {0},
};

static void log_from_lws(int level, const char *line) {
    (void)level;
    /* It says this of every socket that it adopts with a request already read. */
    if (strstr(line, "adopt_socket_readbuf: calling service")) return;
    log_line(LEVEL_DEBUG, "libwebsockets: %.*s", (int)strcspn(line, "\n"), line);
}

/* lws closes what it watches, so it gets a duplicate. */
static bool watch(sockets *all, int descriptor) {
    lws_sock_file_fd_type copy = {.filefd = fcntl(descriptor, F_DUPFD_CLOEXEC, 0)};
    return copy.filefd >= 0 &&
           lws_adopt_descriptor_vhost(all->vhost, LWS_ADOPT_RAW_FILE_DESC, copy, "alarm", NULL);
}

sockets *sockets_open(const settings *flags, hub *center, int bell, const socket_hooks *hooks,
                      problem *error) {
    /* The hub does the pinging: lws would keep a timer for each connection in a sorted list. */
    static const lws_retry_bo_t no_pings = {0};
    sockets *all = xcalloc(1, sizeof *all);
    all->flags = flags;
    all->center = center;
    all->hooks = *hooks;
    all->timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
    struct lws_context_creation_info setup = {.port = CONTEXT_PORT_NO_LISTEN_SERVER,
                                              .protocols = protocols,
                                              .gid = -1,
                                              .uid = -1,
                                              .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                                                         LWS_SERVER_OPTION_VALIDATE_UTF8,
                                              .retry_and_idle_policy = &no_pings,
                                              .user = all};
    lws_set_log_level(LLL_ERR, log_from_lws);
    all->context = lws_create_context(&setup);
    if (all->context) all->vhost = lws_create_vhost(all->context, &setup);
    if (all->vhost && watch(all, bell) && watch(all, all->timer)) return all;
    problem_set(error, PROBLEM_INTERNAL, "cannot start libwebsockets: %s", strerror(errno));
    sockets_close(all);
    return NULL;
}

static void set_option(int socket, int level, int name, int value) {
    setsockopt(socket, level, name, &value, sizeof value);
}

void sockets_adopt(sockets *all, const stream_request *request) {
    /* The kernel's timeout is for what outlives the hub's: unread data on a closed socket. */
    uint64_t timeout_ms = LESSER((all->flags->idle_seconds + 5) * 1000, (uint64_t)INT32_MAX);
    set_option(request->socket, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(request->socket, IPPROTO_TCP, TCP_USER_TIMEOUT, (int)timeout_ms);
    set_option(request->socket, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER_BYTES);

    char handshake[256];
    int size = snprintf(handshake, sizeof handshake,
                        "GET / HTTP/1.1\r\nHost: mazecast\r\nConnection: Upgrade\r\n"
                        "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                        "Sec-WebSocket-Key: %s\r\n\r\n",
                        request->key);
    all->adopting = request;
    lws_adopt_socket_vhost_readbuf(all->vhost, request->socket, handshake, (size_t)size);
    if (all->adopting) all->hooks.closed(all->hooks.context);
    all->adopting = NULL;
}

void sockets_wait(sockets *all, int64_t until_us) {
    /* Setting the timer also clears it. Once it has rung, the next time is always another. */
    if (until_us != all->timer_us) {
        struct itimerspec when = {.it_value = {until_us / 1000000, until_us % 1000000 * 1000}};
        timerfd_settime(all->timer, TFD_TIMER_ABSTIME, &when, NULL);
        all->timer_us = until_us;
    }
    lws_service(all->context, 0);
}

void sockets_close(sockets *all) {
    if (all->context) lws_context_destroy(all->context);
    if (all->timer >= 0) close(all->timer);
    free(all);
}
