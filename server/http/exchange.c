#include "server/http/exchange.h"

#include "common/base/memory.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

/* Heavy work counts as one costly request for each whole slice of CPU time. */
enum { SLICE_US = 50000 };

/* Counted with the connection. */
enum { TINY_BYTES = 4096 };

int64_t thread_cpu_us(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (int64_t)used.tv_sec * 1000000 + used.tv_nsec / 1000;
}

const char *exchange_header(const exchange *call, const char *name) {
    return MHD_lookup_connection_value(call->link, MHD_HEADER_KIND, name);
}

void exchange_add_header(exchange *call, const char *name, const char *value) {
    buffer_add(&call->headers, name, strlen(name) + 1);
    buffer_add(&call->headers, value, strlen(value) + 1);
}

bool exchange_answer(exchange *call, json_t *document) {
    buffer_add_json(&call->out.text, document);
    return true;
}

void exchange_created(exchange *call, const char *collection, const char *id) {
    buffer location = {0};
    buffer_printf(&location, "%s/api/v1/%s/%s", call->server->public_url, collection, id);
    exchange_add_header(call, "Location", buffer_text(&location));
    buffer_free(&location);
    call->status = MHD_HTTP_CREATED;
}

bool exchange_refuse_stopping(exchange *call) {
    return problem_set(&call->error, PROBLEM_UNAVAILABLE, "the server is shutting down; try again");
}

rate_account exchange_account(const exchange *call) {
    return rate_limit_account(call->server->allowances, &call->address,
                              call->route->traits & ROUTE_HOST);
}

static bool refuse_costly(exchange *call) {
    return problem_set(&call->error, PROBLEM_TOO_OFTEN,
                       "this address has used its %" PRIu64
                       " costly requests a minute; try again in %u s",
                       call->server->flags->max_costly_per_minute, call->retry_seconds);
}

bool exchange_charge(exchange *call) {
    if (call->paid) return true;
    call->retry_seconds =
        rate_limit_take(call->server->allowances, exchange_account(call), monotonic_us());
    call->paid = call->retry_seconds == 0;
    return call->paid || refuse_costly(call);
}

bool charge_for_storing(exchange *call) {
    call->stores = true;
    return exchange_charge(call);
}

bool exchange_check_debt(exchange *call) {
    call->retry_seconds =
        rate_limit_debt(call->server->allowances, exchange_account(call), monotonic_us());
    return !call->retry_seconds || refuse_costly(call);
}

bool exchange_enter_queue(exchange *call) {
    uint64_t most = (call->server->flags->max_queued_jobs + 1) / 2;
    return rate_limit_enter_queue(call->server->allowances, exchange_account(call), most) ||
           problem_set(&call->error, PROBLEM_TOO_OFTEN,
                       "this address has its limit of %" PRIu64
                       " heavy requests waiting; try again shortly",
                       most);
}

void exchange_leave_queue(exchange *call) {
    rate_limit_leave_queue(call->server->allowances, exchange_account(call));
}

void exchange_settle(exchange *call, int64_t cpu_us) {
    call->heavy_cpu_us += cpu_us;
    int64_t owed = GREATER(call->heavy_cpu_us / SLICE_US, call->stores && !call->error.kind);
    rate_limit_adjust(call->server->allowances, exchange_account(call), owed - call->paid,
                      monotonic_us());
    call->paid = owed;
}

static atomic_uint_least64_t *tally_for(http_server *server, size_t bytes) {
    return bytes > SMALL_BYTES ? &server->buffered_bytes : &server->small_bytes;
}

static bool fits_beside(uint64_t others, size_t bytes, const settings *flags) {
    if (bytes <= SMALL_BYTES) return others + bytes <= flags->max_small_bytes;
    /* One may be larger than the whole limit; it gets through while few others are held. */
    uint64_t limit = flags->max_buffered_bytes;
    return others + bytes <= limit ||
           (bytes > limit && others < limit / 2 && others + bytes <= flags->max_answer_bytes);
}

bool exchange_hold(exchange *call, size_t bytes, bool may_refuse) {
    http_server *server = call->server;
    if (bytes <= TINY_BYTES) bytes = 0;
    if (bytes == call->buffered) return true;
    *tally_for(server, call->buffered) -= call->buffered;
    uint64_t others = atomic_fetch_add(tally_for(server, bytes), bytes);
    call->buffered = bytes;
    if (!bytes || !may_refuse || fits_beside(others, bytes, server->flags)) return true;
    *tally_for(server, bytes) -= bytes;
    call->buffered = 0;
    if (bytes > server->flags->max_answer_bytes)
        return problem_coded(
            &call->error, CODE_OVER_LIMIT,
            "this takes %zu MB while it waits, and this server's --memory allows %" PRIu64 " MB",
            (bytes >> 20) + 1, server->flags->max_answer_bytes >> 20);
    return problem_set(&call->error, PROBLEM_UNAVAILABLE,
                       "the server is sending and receiving too much at once; try again shortly");
}
