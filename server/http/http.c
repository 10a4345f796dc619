#include "server/http/http.h"

#include "common/base/memory.h"
#include "server/http/dispatch.h"
#include "server/log.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

__attribute__((format(printf, 2, 0))) static void log_library(void *context, const char *format,
                                                              va_list arguments) {
    (void)context;
    /* Handing a websocket over looks to libmicrohttpd like a failure of ours. */
    if (!log_shows(LEVEL_DEBUG) || strstr(format, "Application reported")) return;
    /* Only the fixed text, because the arguments can quote a request. */
    (void)arguments;
    log_line(LEVEL_DEBUG, "libmicrohttpd: %.*s", (int)strcspn(format, "\n"), format);
}

static void on_connection(void *context, struct MHD_Connection *link, void **peer,
                          enum MHD_ConnectionNotificationCode change) {
    http_server *server = context;
    if (change == MHD_CONNECTION_NOTIFY_STARTED)
        *peer = connections_add(
            server->open,
            MHD_get_connection_info(link, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    else
        connections_remove(server->open, *peer);
}

static struct MHD_Daemon *start_daemon(http_server *server, int listener) {
    const settings *flags = server->flags;
    /* Without MHD_USE_TURBO, closing a connection would also shut down the handed-over socket. */
    unsigned modes =
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_TURBO | MHD_USE_ERROR_LOG;
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, listener, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, (intptr_t)(flags->max_connections + HTTP_SURPLUS_CONNECTIONS),
         NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, (intptr_t)flags->idle_seconds, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_POOL_BYTES, NULL},
        {flags->workers > 1 ? MHD_OPTION_THREAD_POOL_SIZE : MHD_OPTION_END,
         (intptr_t)LESSER(flags->workers, 16), NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    return MHD_start_daemon(
        modes, 0, NULL, NULL, dispatch_request, server, MHD_OPTION_EXTERNAL_LOGGER, log_library,
        NULL, MHD_OPTION_NOTIFY_CONNECTION, on_connection, server, MHD_OPTION_NOTIFY_COMPLETED,
        dispatch_completed, server, MHD_OPTION_URI_LOG_CALLBACK, dispatch_target, server,
        MHD_OPTION_ARRAY, options, MHD_OPTION_END);
}

static char *without_final_slash(const char *url) {
    char *copy = xstrdup(url ? url : "");
    for (size_t length = strlen(copy); length && copy[length - 1] == '/'; length--)
        copy[length - 1] = '\0';
    return copy;
}

http_server *http_start(const services *shared, int listener, stream_server *streams,
                        problem *error) {
    const settings *flags = shared->flags;
    http_server *server = xcalloc(1, sizeof *server);
    server->flags = flags;
    server->shared = shared;
    server->streams = streams;
    server->public_url = without_final_slash(flags->public_url);
    server->open = connections_new(flags);
    server->allowances = rate_limit_new(flags->max_costly_per_minute);
    server->figures = metrics_new();
    pthread_mutex_init(&server->streams_lock, NULL);

    server->daemon = start_daemon(server, listener);
    if (server->daemon) return server;
    http_stop(server);
    problem_set(error, PROBLEM_INTERNAL, "libmicrohttpd did not start; --log-level debug says why");
    return NULL;
}

void http_close_overdue(http_server *server) {
    connections_close_overdue(server->open);
}

void http_begin_stop(http_server *server) {
    server->stopping = true;
    pthread_mutex_lock(&server->streams_lock);
    server->streams = NULL;
    pthread_mutex_unlock(&server->streams_lock);
}

static void await_requests(const http_server *server) {
    while (server->under_way)
        usleep(5000);
}

/* A proxy goes on sending requests for as long as the port is open, so light ones are served until
 * the last moment. The second wait is for any that slipped in. */
void http_stop(http_server *server) {
    await_requests(server);
    server->closed = true;
    await_requests(server);
    if (server->daemon) MHD_stop_daemon(server->daemon);
    pthread_mutex_destroy(&server->streams_lock);
    metrics_free(server->figures);
    rate_limit_free(server->allowances);
    connections_free(server->open);
    free(server->public_url);
    free(server);
}
