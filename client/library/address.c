#include "client/library/address.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define UNRESERVED "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" DIGITS "-._~"

static bool copy_text(char *to, size_t capacity, const char *from, size_t length) {
    if (length >= capacity) return false;
    memcpy(to, from, length);
    to[length] = '\0';
    return true;
}

/* Escapes what cannot stand in a request line, as a browser would. */
static bool copy_escaped(char *to, size_t capacity, const char *from, size_t length) {
    size_t used = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)from[i];
        if (used + sizeof "%00" > capacity) return false;
        if (byte > ' ' && byte < 0x7f)
            to[used++] = (char)byte;
        else
            used += (size_t)snprintf(to + used, capacity - used, "%%%02X", byte);
    }
    to[used] = '\0';
    return true;
}

/* Returns what follows the scheme, or NULL. */
static const char *read_scheme(address *place, const char *url) {
    static const char *const schemes[] = {"ws://", "wss://", "http://", "https://"};
    for (size_t i = 0; i < 4; i++) {
        if (strncasecmp(url, schemes[i], strlen(schemes[i])) != 0) continue;
        place->secure = i % 2;
        return url + strlen(schemes[i]);
    }
    return NULL;
}

static bool read_authority(address *place, const char *text, size_t length) {
    if (!copy_text(place->authority, sizeof place->authority, text, length)) return false;
    bool bracketed = place->authority[0] == '[';
    const char *host = place->authority + bracketed;
    size_t host_length = strspn(host, bracketed ? DIGITS "abcdefABCDEF:." : UNRESERVED);
    if (!host_length || !copy_text(place->host, sizeof place->host, host, host_length))
        return false;
    const char *rest = host + host_length;
    if (bracketed && *rest++ != ']') return false;
    if (*rest && *rest != ':') return false;

    const char *port = *rest ? rest + 1 : place->secure ? "443" : "80";
    if (port[strspn(port, DIGITS)]) return false;
    if (!copy_text(place->port, sizeof place->port, port, strlen(port))) return false;
    long number = strtol(port, NULL, 10);
    return number >= 1 && number <= 65535;
}

/* Cuts `suffix` off the end of the text, if it is there. */
static bool cut_suffix(char *text, const char *suffix) {
    size_t length = strlen(text), cut = strlen(suffix);
    if (cut > length || strcmp(text + length - cut, suffix) != 0) return false;
    text[length - cut] = '\0';
    return true;
}

/* What stands before the part that we know is a proxy's sub-path, and is kept. */
static bool read_path(address *place, const char *text, size_t length) {
    char root[ADDRESS_MAX_PATH - sizeof "/api/v1/runs//stream"];
    if (!copy_escaped(root, sizeof root, text, length)) return false;
    bool is_folder = cut_suffix(root, "/") || !root[0];
    if (cut_suffix(root, "/api/v1/stream"))
        return snprintf(place->path, sizeof place->path, "%s/api/v1/stream", root) > 0;

    cut_suffix(root, "/stream");
    char *slash = strrchr(root, '/');
    if (slash) {
        *slash = '\0';
        place->has_run = cut_suffix(root, "/api/v1/runs") || cut_suffix(root, "/r");
        if (place->has_run)
            return snprintf(place->path, sizeof place->path, "%s/api/v1/runs/%s/stream", root,
                            slash + 1) > 0;
        *slash = '/';
    }
    /* The front page with a query is a permanent link. */
    return is_folder && text[length] == '?' &&
           snprintf(place->path, sizeof place->path, "%s/api/v1/stream", root) > 0;
}

static char *find_parameter(address *place, const char *name) {
    size_t length = strlen(name);
    for (char *at = place->query; *at; at = strchr(at, '&') + 1)
        if (strncmp(at, name, length) == 0 && (at[length] == '=' || at[length] == '&')) return at;
    return NULL;
}

void address_remove(address *place, const char *name) {
    for (char *at; (at = find_parameter(place, name));) {
        const char *rest = strchr(at, '&') + 1;
        memmove(at, rest, strlen(rest) + 1);
    }
}

void address_suggest(address *place, const char *name, const char *value) {
    size_t used = strlen(place->query), room = sizeof place->query - used;
    bool fits = strlen(name) + strlen(value) + sizeof "=&" <= room;
    if (fits && !value[strspn(value, UNRESERVED)] && !find_parameter(place, name))
        snprintf(place->query + used, room, "%s=%s&", name, value);
}

static bool read_query(address *place, const char *text, size_t length, fault *error) {
    if (!copy_escaped(place->query, sizeof place->query - 1, text, length))
        return fault_set(error, "the link's query is longer than %d bytes", ADDRESS_MAX_QUERY);
    size_t used = strlen(place->query);
    if (used && place->query[used - 1] != '&') memcpy(place->query + used, "&", 2);

    place->all_steps = find_parameter(place, "mode=all");
    address_remove(place, "mode=all");
    address_remove(place, "from=0");
    address_remove(place, "embed");
    if (find_parameter(place, "from") || find_parameter(place, "trace"))
        return fault_set(error, "leave trace and from out of the link: the client has no state to "
                                "resume from, and sets them itself when it reconnects");
    return true;
}

bool address_parse(address *place, const char *url, fault *error) {
    memset(place, 0, sizeof *place);
    const char *authority = read_scheme(place, url);
    if (!authority)
        return fault_set(error, "a link must start with http://, https://, ws:// or wss://");
    const char *path = authority + strcspn(authority, "/?#");
    if (!read_authority(place, authority, (size_t)(path - authority)))
        return fault_set(error, "the link needs a host name or address, and may add a port from 1 "
                                "to 65535, as in http://localhost:8080/r/ID");
    const char *query = path + strcspn(path, "?#");
    if (!read_path(place, path, (size_t)(query - path)))
        return fault_set(error, "the link names no run: it should end in /r/ID, "
                                "/api/v1/runs/ID/stream or /api/v1/stream");
    /* The query of a run's page is meant for the page. */
    bool is_run_page = place->has_run && !memmem(path, (size_t)(query - path), "/api/v1/", 8);
    if (*query != '?' || is_run_page) return true;
    return read_query(place, query + 1, strcspn(query + 1, "#"), error);
}
