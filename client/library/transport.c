#include "client/library/transport.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    NEXT_ADDRESS_MS = 2000, /* an address that stays silent makes way for the host's next one */
    MAX_QUEUED_BYTES = 1 << 18,
};

struct transport {
    const address *place;
    struct addrinfo *addresses, *untried;
    int socket;
    int64_t dialled_ms;
    bool reached;
    SSL *tls; /* or NULL */
    BIO *queue;
};

static io_result system_fault(const transport *wire, const char *what, int number, fault *error) {
    char words[128];
    fault_set_temporary(error, "%s %s: %s", what, wire->place->authority,
                        strerror_r(number, words, sizeof words));
    return IO_FAILED;
}

static io_result closed(const transport *wire, fault *error) {
    fault_set_temporary(error, "%s closed the connection", wire->place->authority);
    return IO_FAILED;
}

/* Moves on to the next address that accepts a call. `failure` is why the last one did not. */
static io_result dial(transport *wire, int failure, int64_t now_ms, fault *error) {
    while (wire->untried) {
        const struct addrinfo *to = wire->untried;
        wire->untried = to->ai_next;
        if (wire->socket >= 0) close(wire->socket);
        wire->socket = socket(to->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
        wire->dialled_ms = now_ms;
        if (wire->socket >= 0 &&
            (connect(wire->socket, to->ai_addr, to->ai_addrlen) == 0 || errno == EINPROGRESS))
            return IO_WAITING;
        failure = errno;
    }
    return system_fault(wire, "cannot connect to", failure, error);
}

static bool expect_host(SSL *tls, const char *host) {
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls), host)) return true;
    SSL_set_hostflags(tls, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    return SSL_set1_host(tls, host) && SSL_set_tlsext_host_name(tls, host);
}

static bool prepare_tls(transport *wire, const char *ca_file, fault *error) {
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    bool trusts = context && (ca_file ? SSL_CTX_load_verify_locations(context, ca_file, NULL)
                                      : SSL_CTX_set_default_verify_paths(context));
    wire->tls = trusts ? SSL_new(context) : NULL;
    SSL_CTX_free(context);
    bool ready = wire->tls && SSL_set_min_proto_version(wire->tls, TLS1_2_VERSION) &&
                 expect_host(wire->tls, wire->place->host) && BIO_up_ref(wire->queue);
    ERR_clear_error();
    if (!trusts && ca_file) return fault_set(error, "cannot read PEM certificates in %s", ca_file);
    if (!ready) return fault_set(error, "cannot set up TLS");
    SSL_set_verify(wire->tls, SSL_VERIFY_PEER, NULL);
    SSL_set0_wbio(wire->tls, wire->queue);
    return true;
}

static bool prepare(transport *wire, const char *ca_file, fault *error) {
    const address *place = wire->place;
    wire->queue = BIO_new(BIO_s_mem());
    if (!wire->queue) return fault_set(error, "out of memory");
    if (place->secure && !prepare_tls(wire, ca_file, error)) return false;
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    int failure = getaddrinfo(place->host, place->port, &hints, &wire->addresses);
    if (failure)
        return fault_set_temporary(error, "cannot find %s: %s", place->host, gai_strerror(failure));
    wire->untried = wire->addresses;
    return true;
}

transport *transport_open(const address *place, const char *ca_file, int64_t now_ms, fault *error) {
    transport *wire = malloc(sizeof *wire);
    if (!wire) {
        fault_set(error, "out of memory");
        return NULL;
    }
    *wire = (transport){.place = place, .socket = -1};
    if (prepare(wire, ca_file, error) && dial(wire, 0, now_ms, error) != IO_FAILED) return wire;
    transport_close(wire);
    return NULL;
}

void transport_close(transport *wire) {
    if (!wire) return;
    SSL_free(wire->tls);
    BIO_free(wire->queue);
    if (wire->addresses) freeaddrinfo(wire->addresses);
    if (wire->socket >= 0) close(wire->socket);
    free(wire);
}

/* A failure is left for the next read to find, after what the server had already sent. */
static void flush(transport *wire) {
    char *bytes, spent[4096];
    for (long size; (size = BIO_get_mem_data(wire->queue, &bytes)) > 0;) {
        size_t wanted = (size_t)size < sizeof spent ? (size_t)size : sizeof spent;
        ssize_t sent = send(wire->socket, bytes, wanted, MSG_NOSIGNAL);
        if (sent < 0 && (errno == EAGAIN || errno == EINTR)) return;
        BIO_read(wire->queue, spent, (int)(sent < 0 ? wanted : (size_t)sent));
    }
}

/* What a call to OpenSSL that did not succeed amounts to. */
static io_result tls_outcome(transport *wire, int returned, fault *error) {
    int kind = SSL_get_error(wire->tls, returned);
    const char *reason = ERR_reason_error_string(ERR_peek_error());
    ERR_clear_error();
    flush(wire);
    if (kind == SSL_ERROR_WANT_READ || kind == SSL_ERROR_WANT_WRITE) return IO_WAITING;
    long verdict = SSL_get_verify_result(wire->tls);
    if (verdict != X509_V_OK)
        fault_set(error, "the certificate of %s is not trusted: %s", wire->place->authority,
                  X509_verify_cert_error_string(verdict));
    else if (kind == SSL_ERROR_SSL && reason)
        fault_set_temporary(error, "TLS with %s failed: %s", wire->place->authority, reason);
    else
        closed(wire, error);
    return IO_FAILED;
}

static io_result reach(transport *wire, int64_t now_ms, fault *error) {
    struct pollfd interest = transport_interest(wire);
    if (poll(&interest, 1, 0) <= 0) {
        bool overdue = wire->untried && now_ms - wire->dialled_ms > NEXT_ADDRESS_MS;
        return overdue ? dial(wire, ETIMEDOUT, now_ms, error) : IO_WAITING;
    }
    int failure = 0, on = 1;
    socklen_t size = sizeof failure;
    if (getsockopt(wire->socket, SOL_SOCKET, SO_ERROR, &failure, &size) != 0) failure = errno;
    if (failure) return dial(wire, failure, now_ms, error);
    setsockopt(wire->socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    wire->reached = true;
    if (!wire->tls || SSL_set_rfd(wire->tls, wire->socket)) return IO_DONE;
    fault_set(error, "cannot set up TLS");
    return IO_FAILED;
}

io_result transport_connect(transport *wire, int64_t now_ms, fault *error) {
    io_result result = wire->reached ? IO_DONE : reach(wire, now_ms, error);
    if (result != IO_DONE || !wire->tls) return result;
    ERR_clear_error();
    int returned = SSL_connect(wire->tls);
    return returned == 1 ? IO_DONE : tls_outcome(wire, returned, error);
}

io_result transport_read(transport *wire, void *bytes, size_t room, size_t *size, fault *error) {
    flush(wire);
    if (wire->tls) {
        size_t count;
        ERR_clear_error();
        if (!SSL_read_ex(wire->tls, bytes, room, &count)) return tls_outcome(wire, 0, error);
        *size += count;
        return IO_DONE;
    }
    ssize_t count = recv(wire->socket, bytes, room, 0);
    if (count == 0) return closed(wire, error);
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) return IO_WAITING;
    if (count < 0) return system_fault(wire, "lost the connection to", errno, error);
    *size += (size_t)count;
    return IO_DONE;
}

bool transport_write(transport *wire, const void *bytes, size_t size, fault *error) {
    size_t written;
    bool queued = BIO_ctrl_pending(wire->queue) < MAX_QUEUED_BYTES &&
                  (wire->tls ? SSL_write_ex(wire->tls, bytes, size, &written)
                             : BIO_write_ex(wire->queue, bytes, size, &written));
    ERR_clear_error();
    flush(wire);
    return queued || fault_set_temporary(error, "cannot send to %s", wire->place->authority);
}

struct pollfd transport_interest(const transport *wire) {
    bool sending = !wire->reached || BIO_ctrl_pending(wire->queue) > 0;
    return (struct pollfd){.fd = wire->socket, .events = POLLIN | (sending ? POLLOUT : 0)};
}
