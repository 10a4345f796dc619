/* Turns what the stages left in an exchange into a response, a log line and figures. */
#include "server/http/exchange.h"
#include "server/http/routes.h"
#include "server/log.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Less than this fits in a packet or two as it is. */
enum { MIN_GZIP_BYTES = 2048 };

static void answer_with_problem(exchange *call) {
    problem_kind kind = call->error.kind;
    if (call->response) MHD_destroy_response(call->response);
    call->response = NULL;
    answer_free(&call->out);
    call->status = kind;
    call->about.media_type = "application/problem+json";
    call->about.extension = NULL;
    exchange_answer(call, problem_to_json(&call->error));
    if (kind == PROBLEM_UNAUTHORIZED) exchange_add_header(call, "WWW-Authenticate", "Bearer");
    if (kind == PROBLEM_TOO_OFTEN || kind == PROBLEM_UNAVAILABLE || kind == PROBLEM_STORE_FULL) {
        unsigned usual = kind == PROBLEM_STORE_FULL ? 60 : 1;
        char seconds[16];
        snprintf(seconds, sizeof seconds, "%u", call->retry_seconds ? call->retry_seconds : usual);
        exchange_add_header(call, "Retry-After", seconds);
    }
}

/* A list such as "br, gzip;q=0.8, *;q=0". */
static bool accepts_gzip(const char *list) {
    bool any = false;
    for (; list && *list; list += strcspn(list, ",")) {
        list += strspn(list, ", \t");
        size_t name = strcspn(list, ",; \t");
        const char *quality = memchr(list, '=', strcspn(list, ","));
        bool wanted = !quality || strtod(quality + 1, NULL) > 0;
        if (name == 4 && strncasecmp(list, "gzip", name) == 0) return wanted;
        if (*list == '*') any = wanted;
    }
    return any;
}

bool exchange_negotiate_gzip(exchange *call) {
    exchange_add_header(call, "Vary", "Accept-Encoding");
    bool gzip = accepts_gzip(exchange_header(call, "Accept-Encoding"));
    if (gzip) exchange_add_header(call, "Content-Encoding", "gzip");
    return gzip;
}

/* Writing a long answer is work too, so it is charged as it goes. */
static ssize_t read_piece(void *context, uint64_t sent, char *out, size_t room) {
    exchange *call = context;
    int64_t began_us = thread_cpu_us();
    size_t size = sender_read(call->sending, out, room);
    exchange_settle(call, thread_cpu_us() - began_us);
    connection_set_deadline(call->server->open, call->peer, call->answered_us, sent + size);
    return size ? (ssize_t)size : MHD_CONTENT_READER_END_OF_STREAM;
}

static struct MHD_Response *send_in_pieces(exchange *call, bool gzip) {
    bool has_body = !call->is_head && call->status != MHD_HTTP_NOT_MODIFIED;
    if (has_body) call->sending = sender_new(&call->out, gzip);
    struct MHD_Response *response = MHD_create_response_from_callback(
        MHD_SIZE_UNKNOWN, ANSWER_PIECE_BYTES, read_piece, call, NULL);
    /* libmicrohttpd 0.9.75 sends the last chunk even with no body. This has it close the
     * connection. */
    if (response && !has_body)
        MHD_set_response_options(response, MHD_RF_HTTP_VERSION_1_0_ONLY, MHD_RO_END);
    return response;
}

/* Hands the buffer over, since it can be too large to copy. */
static struct MHD_Response *send_whole(buffer *text) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer_with_free_callback(text->size, text->data, free);
    if (response) *text = (buffer){0};
    return response;
}

static bool is_text(const char *media_type) {
    return strstr(media_type, "json") || strstr(media_type, "xml") || strstr(media_type, "text/");
}

static struct MHD_Response *send_answer(exchange *call) {
    buffer *text = &call->out.text;
    if (text->size && strstr(call->about.media_type, "json") && text->data[text->size - 1] != '\n')
        buffer_add_char(text, '\n');
    bool whole = answer_is_whole(&call->out);
    bool gzip = text->size >= MIN_GZIP_BYTES && is_text(call->about.media_type) &&
                exchange_negotiate_gzip(call);
    if (!whole || (gzip && text->size > ANSWER_PIECE_BYTES)) return send_in_pieces(call, gzip);
    if (gzip) gzip_in_place(&call->out);
    return send_whole(text);
}

static void add_headers(const exchange *call, struct MHD_Response *response) {
    const buffer *headers = &call->headers;
    for (size_t at = 0; at < headers->size;) {
        const char *name = headers->data + at, *value = name + strlen(name) + 1;
        MHD_add_response_header(response, name, value);
        at += strlen(name) + strlen(value) + 2;
    }
    if (call->status != MHD_HTTP_NO_CONTENT && call->status != MHD_HTTP_NOT_MODIFIED)
        MHD_add_response_header(response, "Content-Type", call->about.media_type);
    if (call->about.extension) {
        char disposition[96];
        snprintf(disposition, sizeof disposition, "inline; filename=\"maze.%s\"",
                 call->about.extension);
        MHD_add_response_header(response, "Content-Disposition", disposition);
    }
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    if (!MHD_get_response_header(response, "Cache-Control"))
        MHD_add_response_header(response, "Cache-Control", "no-store");
    if (!call->route || !(call->route->traits & ROUTE_WRITES)) {
        MHD_add_response_header(response, "Access-Control-Allow-Origin", "*");
        if (exchange_header(call, "Origin"))
            MHD_add_response_header(response, "Access-Control-Expose-Headers", "*");
    }
    if (call->server->stopping || connections_are_crowded(call->server->open, call->peer))
        MHD_add_response_header(response, "Connection", "close");
}

static log_level level_of(const exchange *call) {
    if (call->status == PROBLEM_INTERNAL) return LEVEL_ERROR;
    if (call->status > PROBLEM_INTERNAL) return LEVEL_WARN;
    return call->status == MHD_HTTP_CREATED ? LEVEL_INFO : LEVEL_DEBUG;
}

/* The log has the route's pattern and not the path, because a run's id lets anyone watch it. */
void exchange_record(const exchange *call) {
    int64_t took_us = monotonic_us() - call->began_us;
    metrics_count(call->server->figures, route_number(call->route), call->status, took_us);
    if (!log_shows(level_of(call))) return;
    char address[INET6_ADDRSTRLEN];
    if (IN6_IS_ADDR_V4MAPPED(&call->address))
        inet_ntop(AF_INET, call->address.s6_addr + 12, address, sizeof address);
    else
        inet_ntop(AF_INET6, &call->address, address, sizeof address);
    /* The detail of a client's mistake quotes the request, which may hold a token anywhere. */
    bool explained = call->error.kind >= PROBLEM_INTERNAL;
    log_line(level_of(call), "%s %s %s %u %.1fms%s%s", address,
             call->route ? call->route->method : "-", call->route ? call->route->pattern : "-",
             call->status, (double)took_us / 1000, explained ? " " : "",
             explained ? call->error.detail : "");
}

void exchange_finish_work(exchange *call) {
    buffer_free(&call->body);
    json_object_clear(call->parameters);
    if (call->error.kind || !call->upgrading) subject_free(&call->about);
    if (call->error.kind) answer_free(&call->out);
    size_t bytes = answer_bytes(&call->out);
    if (bytes > ANSWER_PIECE_BYTES) bytes += SENDER_BYTES;
    /* What has been stored must be acknowledged, however busy the server is. */
    bool may_refuse = !call->error.kind && !(call->route && call->route->traits & ROUTE_WRITES);
    if (!exchange_hold(call, bytes, may_refuse)) answer_free(&call->out);
}

/* It matches whatever exists, so it needs no ETag. */
static bool asks_only_if_absent(const exchange *call) {
    const char *held = exchange_header(call, "If-None-Match");
    return held && strcmp(held, "*") == 0 && strcmp(call->route->method, "GET") == 0;
}

enum MHD_Result exchange_send(exchange *call) {
    if (call->error.kind) exchange_finish_work(call);
    if (call->error.kind) answer_with_problem(call);
    if (call->status == MHD_HTTP_OK && asks_only_if_absent(call))
        call->status = MHD_HTTP_NOT_MODIFIED;
    call->answered_us = monotonic_us();
    connection_set_deadline(call->server->open, call->peer, call->answered_us, call->out.text.size);

    struct MHD_Response *response = call->response ? call->response : send_answer(call);
    call->response = NULL;
    if (!response) return MHD_NO;
    add_headers(call, response);
    enum MHD_Result queued = MHD_queue_response(call->link, call->status, response);
    MHD_destroy_response(response);
    exchange_record(call);
    return queued;
}
