/* Turns what the stages left in an exchange into a response, a log line and figures. */
#include "server/http/exchange.h"
#include "server/http/routes.h"
#include "server/log.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

static void answer_with_problem(exchange *call) {
    problem_kind kind = call->error.kind;
    if (call->response) MHD_destroy_response(call->response);
    call->response = NULL;
    buffer_free(&call->out);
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

/* Hands the buffer over, since an answer can be too large to copy. */
static struct MHD_Response *take_buffer(exchange *call) {
    if (call->out.size && strstr(call->about.media_type, "json") &&
        call->out.data[call->out.size - 1] != '\n')
        buffer_add_char(&call->out, '\n');
    struct MHD_Response *response =
        MHD_create_response_from_buffer_with_free_callback(call->out.size, call->out.data, free);
    if (response) call->out = (buffer){0};
    return response;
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

enum MHD_Result exchange_send(exchange *call) {
    buffer_free(&call->body);
    subject_free(&call->about);
    /* What has been stored must be acknowledged, however busy the server is. */
    if (!call->error.kind)
        exchange_hold(call, call->out.size, !call->route || !(call->route->traits & ROUTE_WRITES));
    if (call->error.kind) answer_with_problem(call);
    if (call->response)
        connection_clear_deadline(call->peer);
    else
        connection_set_deadline(call->server->open, call->peer, monotonic_us(), call->out.size);

    struct MHD_Response *response = call->response ? call->response : take_buffer(call);
    call->response = NULL;
    if (!response) return MHD_NO;
    add_headers(call, response);
    enum MHD_Result queued = MHD_queue_response(call->link, call->status, response);
    MHD_destroy_response(response);
    exchange_record(call);
    return queued;
}
