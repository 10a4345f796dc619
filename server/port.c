#include "server/port.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* The kernel lowers this to its own maximum. A whole hall connects in the same second. */
enum { BACKLOG = 65535, PROBE_SECONDS = 3 };

typedef bool socket_setup(int socket_fd, const struct addrinfo *address);

/* A socket for the first of the host's addresses that `set_up` accepts, or -1. */
static int open_socket(const char *host, unsigned port, socket_setup *set_up, const char *verb,
                       problem *error) {
    char service[8];
    snprintf(service, sizeof service, "%u", port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *addresses;
    int failure = getaddrinfo(host, service, &hints, &addresses);
    if (failure) {
        problem_set(error, PROBLEM_INVALID, "--host \"%.60s\": %s", host, gai_strerror(failure));
        return -1;
    }
    int opened = -1;
    for (struct addrinfo *at = addresses; at && failure != EADDRINUSE; at = at->ai_next) {
        opened = socket(at->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
        if (opened >= 0 && set_up(opened, at)) break;
        failure = errno;
        if (opened >= 0) close(opened);
        opened = -1;
    }
    freeaddrinfo(addresses);
    if (opened >= 0) return opened;
    if (failure == EADDRINUSE)
        problem_set(error, PROBLEM_UNAVAILABLE,
                    "port %u is already in use; stop what uses it, or choose another with --port",
                    port);
    else
        problem_set(error, PROBLEM_UNAVAILABLE, "cannot %s %.60s port %u: %s", verb, host, port,
                    strerror(failure));
    return -1;
}

static bool start_listening(int socket_fd, const struct addrinfo *address) {
    setsockopt(socket_fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (address->ai_family == AF_INET6)
        setsockopt(socket_fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    return bind(socket_fd, address->ai_addr, address->ai_addrlen) == 0 &&
           listen(socket_fd, BACKLOG) == 0 && fcntl(socket_fd, F_SETFL, O_NONBLOCK) == 0;
}

int port_listen(settings *flags, problem *error) {
    int listener = open_socket(flags->host, flags->port, start_listening, "listen on", error);
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } bound = {0};
    if (listener >= 0 && getsockname(listener, &bound.any, &(socklen_t){sizeof bound}) == 0)
        flags->port =
            ntohs(bound.any.sa_family == AF_INET ? bound.v4.sin_port : bound.v6.sin6_port);
    return listener;
}

static const char *reachable_host(const settings *flags) {
    bool every_address = !strcmp(flags->host, "0.0.0.0") || !strcmp(flags->host, "::");
    return every_address ? "127.0.0.1" : flags->host;
}

void port_describe(const settings *flags, char *url, size_t size) {
    const char *host = reachable_host(flags);
    snprintf(url, size, strchr(host, ':') ? "http://[%s]:%u/" : "http://%s:%u/", host,
             (unsigned)flags->port);
}

static bool connect_briefly(int socket_fd, const struct addrinfo *address) {
    struct timeval patience = {.tv_sec = PROBE_SECONDS};
    setsockopt(socket_fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(socket_fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    return connect(socket_fd, address->ai_addr, address->ai_addrlen) == 0;
}

bool port_is_healthy(const settings *flags, problem *error) {
    static const char question[] =
        "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    static const char good[] = "HTTP/1.1 200";
    int probe = open_socket(reachable_host(flags), flags->port, connect_briefly, "reach", error);
    if (probe < 0) return false;
    char answer[sizeof good] = "";
    if (send(probe, question, sizeof question - 1, MSG_NOSIGNAL) > 0)
        recv(probe, answer, sizeof answer - 1, MSG_WAITALL);
    close(probe);
    return strcmp(answer, good) == 0 ||
           problem_set(error, PROBLEM_UNAVAILABLE, "/healthz did not answer 200");
}
