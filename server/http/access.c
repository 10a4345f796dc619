#include "server/http/access.h"

#include "common/base/memory.h"
#include "server/runs.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static struct in6_addr mapped(struct in_addr v4) {
    struct in6_addr address = {.s6_addr = {[10] = 0xff, [11] = 0xff}};
    memcpy(address.s6_addr + 12, &v4, sizeof v4);
    return address;
}

/* Some proxies add a port: 192.0.2.1:4711 or [2001:db8::1]:4711. */
static void parse_address(char *text, struct in6_addr *address) {
    struct in6_addr v6;
    struct in_addr v4;
    if (*text == '[') text++;
    text[strcspn(text, "]")] = '\0';
    if (inet_pton(AF_INET6, text, &v6) == 1) {
        *address = v6;
        return;
    }
    text[strcspn(text, ":")] = '\0';
    if (inet_pton(AF_INET, text, &v4) == 1) *address = mapped(v4);
}

static enum MHD_Result join_forwarded(void *list, enum MHD_ValueKind kind, const char *name,
                                      const char *value) {
    (void)kind;
    if (value && strcasecmp(name, "X-Forwarded-For") == 0) buffer_printf(list, ",%s", value);
    return MHD_YES;
}

/* Each proxy appends the address that it saw, so only the last few entries can be believed. */
static void read_forwarded(const exchange *call, struct in6_addr *address) {
    buffer list = {0};
    MHD_get_connection_values(call->link, MHD_HEADER_KIND, join_forwarded, &list);
    buffer_text(&list);
    for (uint64_t hop = 0; hop < call->server->flags->trusted_proxies; hop++) {
        char *comma = strrchr(list.data, ',');
        if (!comma) break;
        *comma = '\0';
        char *entry = comma + 1 + strspn(comma + 1, " \t");
        entry[strcspn(entry, " \t")] = '\0';
        parse_address(entry, address);
    }
    buffer_free(&list);
}

struct in6_addr access_address(const exchange *call) {
    const void *peer =
        MHD_get_connection_info(call->link, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    struct in6_addr address = ((const struct sockaddr *)peer)->sa_family == AF_INET
                                  ? mapped(((const struct sockaddr_in *)peer)->sin_addr)
                                  : ((const struct sockaddr_in6 *)peer)->sin6_addr;
    if (call->server->flags->trusted_proxies) read_forwarded(call, &address);
    return address;
}

/* Whether a URL, which may go on with a path, is at this origin. */
static bool is_at(const char *url, const char *origin) {
    size_t length = strlen(origin);
    return length && strncasecmp(url, origin, length) == 0 && strchr("/, ", url[length]);
}

static bool is_listed(const char *list, const char *origin) {
    for (; list && *list; list += strcspn(list, ", ")) {
        list += strspn(list, ", ");
        if (is_at(list, "*") || is_at(list, origin)) return true;
    }
    return false;
}

static bool is_own(const exchange *call, const char *origin) {
    const char *scheme_end = strstr(origin, "://"), *host = exchange_header(call, "Host");
    if (!scheme_end) return false;
    const char *forwarded =
        call->server->flags->trusted_proxies ? exchange_header(call, "X-Forwarded-Host") : NULL;
    return (host && is_at(host, scheme_end + 3)) ||
           (forwarded && is_at(forwarded, scheme_end + 3)) ||
           is_at(call->server->public_url, origin);
}

bool access_check_origin(exchange *call) {
    const char *origin = exchange_header(call, "Origin");
    if (!origin || is_own(call, origin) || is_listed(call->server->flags->allowed_origins, origin))
        return true;
    return problem_set(&call->error, PROBLEM_FORBIDDEN,
                       "pages at the origin \"%.100s\" may not do this; the server's operator can "
                       "name it in --public-url or --allowed-origins",
                       origin);
}

static const char *bearer_token(const exchange *call) {
    static const char scheme[] = "Bearer ";
    const char *header = exchange_header(call, "Authorization");
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0) return NULL;
    header += strlen(scheme);
    return header + strspn(header, " ");
}

bool access_check_key(exchange *call) {
    const char *key = call->server->flags->api_key, *given = exchange_header(call, "X-API-Key");
    if (!given) given = bearer_token(call);
    if (!key || (given && secrets_match(given, key))) return true;
    return problem_coded(
        &call->error, CODE_API_KEY,
        "%s; to store mazes and make runs here, send this server's key as X-API-Key",
        given ? "the API key is wrong" : "an API key is needed");
}

bool access_check_host(exchange *call, const run_record *run) {
    const char *token = bearer_token(call);
    if (token && runs_is_host(run, token)) return true;
    return problem_set(&call->error, token ? PROBLEM_FORBIDDEN : PROBLEM_UNAUTHORIZED,
                       "%s; only the host can change a run, by sending the host_token that came "
                       "with it as \"Authorization: Bearer TOKEN\"",
                       token ? "the token is wrong" : "the token is missing");
}
