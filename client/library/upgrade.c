#include "client/library/upgrade.h"

#include "common/base/version.h"

#include <jansson.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WEBSOCKET_GUID "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"

enum { MAX_RETRY_AFTER_SECONDS = 60 };

char *upgrade_request(upgrade *exchange, const address *place, const char *extra) {
    unsigned char nonce[16], key[25], digest[SHA_DIGEST_LENGTH];
    char challenge[sizeof key + sizeof WEBSOCKET_GUID];
    *exchange = (upgrade){0};
    if (RAND_bytes(nonce, sizeof nonce) != 1) return NULL;
    EVP_EncodeBlock(key, nonce, sizeof nonce);
    snprintf(challenge, sizeof challenge, "%s%s", key, WEBSOCKET_GUID);
    if (!EVP_Digest(challenge, strlen(challenge), digest, NULL, EVP_sha1(), NULL)) return NULL;
    EVP_EncodeBlock((unsigned char *)exchange->accept, digest, sizeof digest);

    int query_length = (int)strlen(place->query);
    if (query_length && !*extra) query_length--; /* nothing follows its last ampersand */
    char *request;
    int length = asprintf(&request,
                          "GET %s%s%.*s%s HTTP/1.1\r\n"
                          "Host: %s\r\n"
                          "User-Agent: libmazecast/" PRODUCT_VERSION "\r\n"
                          "Connection: Upgrade\r\n"
                          "Upgrade: websocket\r\n"
                          "Sec-WebSocket-Version: 13\r\n"
                          "Sec-WebSocket-Key: %s\r\n\r\n",
                          place->path, query_length || *extra ? "?" : "", query_length,
                          place->query, extra, place->authority, key);
    return length < 0 ? NULL : request;
}

/* The value of a header, which runs to the next CR; "" if there is none. `name` has its colon. */
static const char *header(const char *head, const char *name) {
    for (const char *line = head; (line = strstr(line, "\r\n"));) {
        line += 2;
        if (strncasecmp(line, name, strlen(name)) != 0) continue;
        return line + strlen(name) + strspn(line + strlen(name), " \t");
    }
    return "";
}

static bool value_is(const char *value, const char *expected) {
    return strcspn(value, " \t\r") == strlen(expected) &&
           strncmp(value, expected, strlen(expected)) == 0;
}

/* Starting at the brace and ignoring what follows also reads a body that is one chunk. */
static json_t *read_problem(const char *body, size_t size) {
    const char *brace = memchr(body, '{', size);
    if (!brace) return NULL;
    return json_loadb(brace, size - (size_t)(brace - body), JSON_DISABLE_EOF_CHECK, NULL);
}

static io_result refusal(upgrade *exchange, long status, const char *head, const char *body,
                         size_t body_size, bool ended, fault *error) {
    bool is_problem = strncmp(header(head, "Content-Type:"), "application/problem+json", 24) == 0;
    json_t *problem = is_problem ? read_problem(body, body_size) : NULL;
    if (is_problem && !problem && !ended) return IO_WAITING;
    const char *detail = json_string_value(json_object_get(problem, "detail"));
    const char *location = header(head, "Location:");
    if (detail)
        fault_set(error, "%s (HTTP %ld)", detail, status);
    else if (*location)
        fault_set(error, "the server redirects to %.*s", (int)strcspn(location, "\r"), location);
    else
        fault_set(error, "the server answered HTTP %ld instead of opening a websocket", status);
    json_decref(problem);

    error->temporary = status == 408 || status == 429 || status >= 500;
    long seconds = strtol(header(head, "Retry-After:"), NULL, 10);
    if (seconds > MAX_RETRY_AFTER_SECONDS) seconds = MAX_RETRY_AFTER_SECONDS;
    exchange->retry_after_ms = seconds > 0 ? seconds * 1000 : 0;
    return IO_FAILED;
}

io_result upgrade_read(upgrade *exchange, const char *bytes, size_t size, bool ended,
                       fault *error) {
    if (size >= UPGRADE_MAX_ANSWER) {
        size = UPGRADE_MAX_ANSWER;
        ended = true;
    }
    const char *blank_line = memmem(bytes, size, "\r\n\r\n", 4);
    bool is_http = memcmp(bytes, "HTTP/1.", size < 7 ? size : 7) == 0;
    if (is_http && !blank_line && size < UPGRADE_MAX_ANSWER) return IO_WAITING;
    if (!is_http || !blank_line) {
        fault_set(error, "the server does not speak HTTP");
        return IO_FAILED;
    }
    exchange->answer_size = (size_t)(blank_line - bytes) + 4;
    char *head = strndup(bytes, exchange->answer_size);
    if (!head) {
        fault_set(error, "out of memory");
        return IO_FAILED;
    }
    long status = strtol(head + strcspn(head, " "), NULL, 10);
    io_result result = IO_DONE;
    if (status != 101) {
        result = refusal(exchange, status, head, blank_line + 4, size - exchange->answer_size,
                         ended, error);
    } else if (!value_is(header(head, "Sec-WebSocket-Accept:"), exchange->accept)) {
        fault_set(error, "the server's websocket handshake is wrong");
        result = IO_FAILED;
    }
    free(head);
    return result;
}
