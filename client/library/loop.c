#include "client/library/loop.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    CONNECT_SECONDS = 10,
    ANSWER_SECONDS = 60, /* the server may have a large trace to compute first */
    MAX_HEADERS_SIZE = 32768,
    MAX_DESCRIPTORS = 8, /* the default is a table as large as the process's limit */
};

/* Held to make or destroy a context, which touches what the whole process shares. */
static pthread_mutex_t process_lock = PTHREAD_MUTEX_INITIALIZER;

typedef struct {
    sigset_t only_sigpipe, old_mask;
    bool was_pending;
} sigpipe_guard;

/* OpenSSL's writes to a socket can raise SIGPIPE, so the thread blocks it meanwhile. */
static sigpipe_guard hold_sigpipe(void) {
    sigpipe_guard guard;
    sigset_t pending;
    sigemptyset(&guard.only_sigpipe);
    sigaddset(&guard.only_sigpipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &guard.only_sigpipe, &guard.old_mask);
    guard.was_pending = sigismember(&guard.old_mask, SIGPIPE) && sigpending(&pending) == 0 &&
                        sigismember(&pending, SIGPIPE);
    return guard;
}

static void release_sigpipe(const sigpipe_guard *guard) {
    if (!guard->was_pending) sigtimedwait(&guard->only_sigpipe, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &guard->old_mask, NULL);
}

/* Unless told otherwise, libwebsockets may reach even an IPv4 address through an IPv6 socket. */
static bool has_ipv6(void) {
    int probe = socket(AF_INET6, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (probe >= 0) close(probe);
    return probe >= 0;
}

static struct lws_context *create_context(const struct lws_context_creation_info *settings) {
    static bool silenced; /* only once, so that a program can turn the log on again */
    struct sigaction programs_own;
    pthread_mutex_lock(&process_lock);
    if (!silenced) lws_set_log_level(0, NULL);
    silenced = true;
    sigaction(SIGPIPE, NULL, &programs_own);
    struct lws_context *context = lws_create_context(settings); /* ignores SIGPIPE */
    sigaction(SIGPIPE, &programs_own, NULL);
    pthread_mutex_unlock(&process_lock);
    return context;
}

bool loop_open(loop *self, lws_callback_function *callback, SSL_CTX *tls) {
    self->protocols[0] = (struct lws_protocols){
        .name = "mazecast", .callback = callback, .rx_buffer_size = LOOP_READ_SIZE};
    struct lws_context_creation_info settings = {
        .options =
            LWS_SERVER_OPTION_EXPLICIT_VHOSTS | (has_ipv6() ? 0 : LWS_SERVER_OPTION_DISABLE_IPV6),
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = self->protocols,
        .uid = -1,
        .gid = -1,
        .fd_limit_per_thread = MAX_DESCRIPTORS,
        .pt_serv_buf_size = LOOP_READ_SIZE,
        .max_http_header_data2 = MAX_HEADERS_SIZE,
        .connect_timeout_secs = CONNECT_SECONDS,
        .timeout_secs = ANSWER_SECONDS,
        .timeout_secs_ah_idle = ANSWER_SECONDS,
        .http_proxy_address = "", /* NULL would obey http_proxy, and without regard to no_proxy */
        .provided_client_ssl_ctx = tls,
    };
    self->context = create_context(&settings);
    if (!self->context) return false;
    /* For the host alone: a context with this option renews a global that other clients' TLS
     * handshakes depend on, and OpenSSL initialises itself. */
    if (tls) settings.options |= LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
    self->host = lws_create_vhost(self->context, &settings);
    return self->host;
}

void loop_close(loop *self) {
    if (!self->context) return;
    sigpipe_guard guard = hold_sigpipe();
    pthread_mutex_lock(&process_lock);
    lws_context_destroy(self->context);
    pthread_mutex_unlock(&process_lock);
    release_sigpipe(&guard);
}

bool loop_dial(loop *self, struct lws_client_connect_info *call) {
    call->context = self->context;
    call->vhost = self->host;
    call->local_protocol_name = self->protocols[0].name;
    sigpipe_guard guard = hold_sigpipe();
    bool started = lws_client_connect_via_info(call);
    release_sigpipe(&guard);
    return started;
}

/* Timers run before the wait, which would otherwise go on until the next one. */
static void end_wait(lws_sorted_usec_list_t *alarm) {
    lws_cancel_service(lws_container_of(alarm, loop, alarm)->context);
}

bool loop_turn(loop *self, int timeout_ms) {
    /* The wait is rounded down to milliseconds: without the half, the last would be a busy one. */
    lws_usec_t delay = timeout_ms ? timeout_ms * LWS_US_PER_MS + LWS_US_PER_MS / 2 : 0;
    lws_sul_schedule(self->context, 0, &self->alarm, end_wait, delay);
    sigpipe_guard guard = hold_sigpipe();
    errno = 0;
    lws_service(self->context, 0);
    bool interrupted = errno == EINTR; /* its result does not tell */
    release_sigpipe(&guard);
    lws_sul_cancel(&self->alarm);
    return !interrupted;
}
