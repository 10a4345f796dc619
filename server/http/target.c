#include "server/http/target.h"

#include "common/base/buffer.h"
#include "common/base/fields.h"
#include "common/base/memory.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>

/* What a parameter takes beside its text. */
enum { POOL_BYTES_A_PARAMETER = 64, JSON_BYTES_A_PARAMETER = 160 };

static size_t pool_bytes(const char *sent) {
    size_t bytes = strlen(sent);
    for (const char *at = strchr(sent, '?'); at; at = strchr(at + 1, '&'))
        bytes += POOL_BYTES_A_PARAMETER;
    return bytes;
}

/* libmicrohttpd takes no response this early, and once its pool is full 0.9.75 closes the
 * connection without a word. So this one answer goes straight to the socket, and ends it. */
static void answer_and_close(int socket_fd, const problem *error) {
    buffer answer = {0};
    buffer_printf(&answer,
                  "HTTP/1.1 %d %s\r\nContent-Type: application/problem+json\r\n"
                  "Access-Control-Allow-Origin: *\r\nConnection: close\r\n\r\n",
                  (int)error->kind, MHD_get_reason_phrase_for(error->kind));
    buffer_add_json(&answer, problem_to_json(error));
    send(socket_fd, answer.data, answer.size, MSG_NOSIGNAL);
    shutdown(socket_fd, SHUT_WR);
    buffer_free(&answer);
}

bool target_admit(const char *sent, struct MHD_Connection *link) {
    if (pool_bytes(sent) <= MAX_TARGET_BYTES) return true;
    problem error;
    problem_set(&error, PROBLEM_TARGET_TOO_LONG,
                "a path and query may take %d KB, counting %d bytes more for each parameter; send "
                "the rest in a body",
                MAX_TARGET_BYTES >> 10, POOL_BYTES_A_PARAMETER);
    answer_and_close(MHD_get_connection_info(link, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
                     &error);
    return false;
}

static const char *skip_origin(const char *sent) {
    if (strncasecmp(sent, "http://", 7) != 0 && strncasecmp(sent, "https://", 8) != 0) return sent;
    const char *host = strstr(sent, "//") + 2;
    return host + strcspn(host, "/?");
}

/* The origin goes before decoding, and a NUL is noted: /metrics%00 would be /metrics to us, and
 * another path to a proxy that guards it. */
request_target target_new(const char *sent) {
    const char *start = skip_origin(sent);
    char *path = xstrdup(*start == '?' || !*start ? "/" : start);
    path[strcspn(path, "?")] = '\0';
    size_t decoded = MHD_http_unescape(path);
    return (request_target){.path = path, .path_has_nul = decoded != strlen(path)};
}

void target_free(request_target *target) {
    free(target->path);
}

typedef struct {
    request_target *target;
    json_t *parameters;
    problem *error;
    bool ok;
} query_reader;

static enum MHD_Result add_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                     size_t name_size, const char *value, size_t value_size) {
    (void)kind;
    query_reader *reader = context;
    if (!name_size && !value_size) return MHD_YES;
    reader->target->bytes += name_size + value_size + JSON_BYTES_A_PARAMETER;
    if (strlen(name) != name_size || (value && strlen(value) != value_size))
        reader->ok = problem_set(reader->error, PROBLEM_MALFORMED,
                                 "the parameter \"%.60s\" holds a NUL byte", name);
    else
        reader->ok = fields_add_text(reader->parameters, name, value, reader->error);
    return reader->ok ? MHD_YES : MHD_NO;
}

bool target_read_query(request_target *target, struct MHD_Connection *link, json_t *parameters,
                       problem *error) {
    query_reader reader = {target, parameters, error, true};
    MHD_get_connection_values_n(link, MHD_GET_ARGUMENT_KIND, add_parameter, &reader);
    return reader.ok;
}
