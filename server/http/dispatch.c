#include "server/http/dispatch.h"

#include "common/base/memory.h"
#include "server/http/access.h"
#include "server/http/routes.h"

#include <inttypes.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

/* A refused body is read and dropped, up to this much past the limit, because most clients show a
 * broken connection and not our reason when the answer comes before they have finished. */
enum { MAX_DROPPED_BYTES = 64 << 20 };

enum { LONG_WORK_US = 20000 };

static bool check_body_size(exchange *call, uint64_t size) {
    uint64_t limit = call->server->flags->max_body_bytes;
    return size <= limit ||
           problem_set(&call->error, PROBLEM_TOO_LARGE,
                       "the body is over this server's limit of %" PRIu64 " bytes", limit);
}

static bool is_beyond_dropping(const exchange *call, uint64_t size) {
    return size > call->server->flags->max_body_bytes + MAX_DROPPED_BYTES;
}

static bool admit(exchange *call, const char *method) {
    http_server *server = call->server;
    if (call->target.path_has_nul)
        return problem_set(&call->error, PROBLEM_MALFORMED, "the path holds a NUL byte");
    if (!route_find(call, method)) return false;
    unsigned traits = call->route->traits;
    if (server->closed && call->route->stages->act != get_health)
        return exchange_refuse_stopping(call);
    if (connection_is_surplus(server->open, call->peer) && !(traits & ROUTE_PROBE))
        return problem_set(&call->error, PROBLEM_UNAVAILABLE,
                           "the server has its limit of %" PRIu64 " connections; try again shortly",
                           server->flags->max_connections);
    if ((traits & ROUTE_WRITES) && !access_check_origin(call)) return false;
    if ((traits & ROUTE_NEEDS_KEY) && !access_check_key(call)) return false;
    return (traits & ROUTE_ANY_QUERY ||
            target_read_query(&call->target, call->link, call->parameters, &call->error)) &&
           exchange_hold(call, call->target.bytes, true);
}

void *dispatch_target(void *server, const char *target, struct MHD_Connection *link) {
    if (!target || !target_admit(target, link)) return NULL;
    exchange *call = xcalloc(1, sizeof *call);
    call->server = server;
    call->link = link;
    call->peer = MHD_get_connection_info(link, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    call->target = target_new(target);
    call->parameters = json_object();
    call->status = MHD_HTTP_OK;
    call->place = ON_CONNECTION;
    return call;
}

static enum MHD_Result begin(exchange *call, const char *method) {
    /* Counted before `closed` is read, so that http_stop cannot miss it. */
    call->server->under_way++;
    call->began_us = monotonic_us();
    call->address = access_address(call);
    call->is_head = strcmp(method, "HEAD") == 0;
    const char *length = exchange_header(call, "Content-Length");
    uint64_t declared = length ? strtoull(length, NULL, 10) : 0;
    connection_set_deadline(call->server->open, call->peer, call->began_us, 0);
    if (admit(call, method) && check_body_size(call, declared)) return MHD_YES;
    json_object_clear(call->parameters);
    bool waits_to_send = exchange_header(call, "Expect") != NULL;
    return waits_to_send || is_beyond_dropping(call, declared) ? exchange_send(call) : MHD_YES;
}

static enum MHD_Result receive(exchange *call, const char *piece, size_t size) {
    call->received += size;
    connection_extend_deadline(call->server->open, call->peer, size);
    if (!call->error.kind && check_body_size(call, call->received) &&
        exchange_hold(call, call->target.bytes + call->received, true)) {
        buffer_add(&call->body, piece, size);
        return MHD_YES;
    }
    buffer_free(&call->body);
    exchange_hold(call, 0, false);
    return is_beyond_dropping(call, call->received) ? MHD_NO : MHD_YES;
}

static void run_on_worker(void *argument);

static bool enqueue(exchange *call) {
    bool urgent = call->route->traits & (ROUTE_HOST | ROUTE_PROBE);
    return workers_submit(call->server->shared->pools[call->place],
                          urgent ? URGENT : exchange_account(call), run_on_worker, call) ||
           problem_set(&call->error, PROBLEM_UNAVAILABLE,
                       "the server is busy: its queue holds %" PRIu64 " jobs; try again shortly",
                       call->server->flags->max_queued_jobs);
}

/* A request waits with all that it has, and that counts. */
static bool hold_while_waiting(exchange *call) {
    return exchange_hold(call,
                         call->target.bytes + call->body.size + subject_bytes(&call->about) +
                             answer_bytes(&call->out),
                         true);
}

static bool submit(exchange *call, place where) {
    call->place = where;
    if (!is_costly(where)) return enqueue(call);
    if (call->server->stopping) return exchange_refuse_stopping(call);
    if (!exchange_charge(call)) return false;
    if (exchange_enter_queue(call)) {
        if (enqueue(call)) return true;
        exchange_leave_queue(call);
    }
    exchange_settle(call, 0);
    return false;
}

/* A client that may have gone is served only if that keeps nobody waiting. */
static bool is_still_wanted(exchange *call) {
    client_state client = connection_client_state(call->peer);
    return client == CLIENT_PRESENT ||
           (client == CLIENT_DONE_SENDING &&
            !workers_queued(call->server->shared->pools[POOL_HEAVY]).all) ||
           problem_set(&call->error, PROBLEM_UNAVAILABLE,
                       "the server is busy, and the client closed its side of the connection; "
                       "try again, and keep it open until the answer comes");
}

/* Returns where the request goes next. What it leaves behind is freed here, which can take long. */
static place run_stages(exchange *call, bool may_run) {
    place next = may_run ? stages_run(call) : ON_CONNECTION;
    if (next != ON_CONNECTION && hold_while_waiting(call)) return next;
    exchange_finish_work(call);
    return ON_CONNECTION;
}

static place run_costly(exchange *call) {
    int64_t began_us = thread_cpu_us();
    exchange_leave_queue(call);
    place next = run_stages(call, call->server->stopping
                                      ? exchange_refuse_stopping(call)
                                      : is_still_wanted(call) && exchange_check_debt(call));
#ifdef __GLIBC__
    /* Long work may have freed many small blocks, which glibc would keep for this thread. */
    if (thread_cpu_us() - began_us > LONG_WORK_US) malloc_trim(0);
#endif
    budget_set_share(call->server->shared->work_memory, &call->work_bytes, 0);
    exchange_settle(call, thread_cpu_us() - began_us);
    return next;
}

/* Once it is submitted or resumed, the exchange belongs to another thread. */
static void run_on_worker(void *argument) {
    exchange *call = argument;
    place next = is_costly(call->place) ? run_costly(call) : run_stages(call, true);
    if (next == ON_CONNECTION || !submit(call, next)) MHD_resume_connection(call->link);
}

static enum MHD_Result finish(exchange *call) {
    if (!call->upgrading || call->error.kind || !hand_over(call)) return exchange_send(call);
    call->status = MHD_HTTP_SWITCHING_PROTOCOLS;
    exchange_record(call);
    return MHD_NO; /* libmicrohttpd closes its descriptor, and the duplicate lives on */
}

static enum MHD_Result start(exchange *call) {
    connection_clear_deadline(call->peer);
    stages_begin(call);
    place where = run_stages(call, true);
    if (where == ON_CONNECTION) return finish(call);
    struct MHD_Connection *link = call->link;
    MHD_suspend_connection(link);
    if (!submit(call, where)) MHD_resume_connection(link);
    return MHD_YES;
}

enum MHD_Result dispatch_request(void *server, struct MHD_Connection *link, const char *path,
                                 const char *method, const char *version, const char *piece,
                                 size_t *piece_size, void **context) {
    (void)server, (void)link, (void)path, (void)version;
    exchange *call = *context;
    if (!call) return MHD_NO; /* its target was refused */
    if (!call->began_us) return begin(call, method);
    if (*piece_size) {
        size_t size = *piece_size;
        *piece_size = 0;
        return receive(call, piece, size);
    }
    return call->starts || call->error.kind ? finish(call) : start(call);
}

void dispatch_completed(void *server, struct MHD_Connection *link, void **context,
                        enum MHD_RequestTerminationCode reason) {
    (void)link;
    if (!*context) return;
    exchange *call = *context;
    *context = NULL;
    bool was_counted = call->began_us;
    if (reason == MHD_REQUEST_TERMINATED_COMPLETED_OK)
        connection_set_deadline(call->server->open, call->peer, monotonic_us(), 0);
    exchange_hold(call, 0, false);
    if (call->response) MHD_destroy_response(call->response);
    subject_free(&call->about);
    json_decref(call->parameters);
    buffer_free(&call->body);
    answer_free(&call->out);
    sender_free(call->sending);
    target_free(&call->target);
    buffer_free(&call->headers);
    free(call);
    if (was_counted) ((http_server *)server)->under_way--;
}
