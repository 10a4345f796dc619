/* One request and its answer. One thread at a time: its connection's, or the worker's that has it.
 * stages.h says how it gets from one to the next. */
#ifndef SERVER_HTTP_EXCHANGE_H
#define SERVER_HTTP_EXCHANGE_H

#include "server/http/connections.h"
#include "server/http/http.h"
#include "server/http/metrics.h"
#include "server/http/rate_limit.h"
#include "server/http/sender.h"
#include "server/http/subject.h"
#include "server/http/target.h"

#include <microhttpd.h>
#include <netinet/in.h>
#include <pthread.h>

enum { PATH_ARGUMENT_SIZE = 128 };

/* Where a request is: a pool_name, or this. */
typedef int place;
enum { ON_CONNECTION = POOL_COUNT };

/* Whether work there may go up to the limits, and is charged for. */
static inline bool is_costly(place where) {
    return where == POOL_HEAVY || where == POOL_LOADER;
}

struct http_server {
    const settings *flags;
    const services *shared;
    char *public_url; /* with no slash at its end; or empty */
    struct MHD_Daemon *daemon;
    connections *open;
    rate_limit *allowances;
    metrics *figures;
    atomic_uint_least64_t buffered_bytes, small_bytes, under_way;
    atomic_bool stopping; /* takes no more streams or heavy work */
    atomic_bool closed;   /* takes no more requests */
    pthread_mutex_t streams_lock;
    stream_server *streams; /* NULL once stopping */
};

typedef struct exchange exchange;
typedef struct stage stage;

enum {
    ROUTE_WRITES = 1,     /* changes the store, so other sites' pages may not call it */
    ROUTE_NEEDS_KEY = 2,  /* if the server has one */
    ROUTE_HOST = 4,       /* a host's command */
    ROUTE_PROBE = 8,      /* answered even when the server is full */
    ROUTE_ANY_QUERY = 16, /* the query is not the server's business */
    ROUTE_BARE_POST = 32, /* needs no body, unless a Content-Type announces one */
    ROUTE_IN_PLACE = 64,  /* tries its work on the connection's thread, which saves two handovers */
};

typedef struct route {
    const char *method;
    const char *pattern; /* {path} is all the rest, and any other {name} one segment; two at most */
    unsigned traits;
    const stage *stages;
} route;

struct exchange {
    http_server *server;
    struct MHD_Connection *link;
    connection *peer;
    const route *route; /* NULL if none matched */
    request_target target;
    char argument[PATH_ARGUMENT_SIZE]; /* the {id} or {path} */
    char second_argument[PATH_ARGUMENT_SIZE];
    struct in6_addr address;
    int64_t began_us; /* 0 until its headers are in */
    int64_t answered_us;
    json_t *parameters;
    fields query;
    buffer body;
    uint64_t received;   /* of the body, whether kept or not */
    size_t buffered;     /* its share of the server's buffered_bytes or small_bytes */
    uint64_t work_bytes; /* its share of the memory for work */
    place place;
    const stage *next_stage;
    unsigned starts;
    bool is_head;
    subject about;

    bool stores;          /* something new, which is costly however little work it is */
    int64_t heavy_cpu_us; /* so far */
    int64_t paid;         /* in costly requests */

    problem error;
    unsigned retry_seconds;
    unsigned status;
    answer out;
    sender *sending;               /* of `out`, if that goes piece by piece */
    struct MHD_Response *response; /* in place of `out` */
    buffer headers;                /* name, NUL, value, NUL, and so on */
    bool upgrading;
    stream_request upgrade;
};

/* Whether the client takes gzip, which the answer must then be. Adds the headers. */
bool exchange_negotiate_gzip(exchange *call);

/* A request header, or NULL. */
const char *exchange_header(const exchange *call, const char *name);
void exchange_add_header(exchange *call, const char *name, const char *value);

/* Answers with a document, and releases it. Returns true. */
bool exchange_answer(exchange *call, json_t *document);

/* Sets 201, and where the new member of a collection is. */
void exchange_created(exchange *call, const char *collection, const char *id);

/* Returns false. */
bool exchange_refuse_stopping(exchange *call);

/* Hosts have one apart, so that a hall at the same address cannot use up the lecturer's. */
rate_account exchange_account(const exchange *call);

/* Makes sure that the request has paid for one. False if its address has had its share. */
bool exchange_charge(exchange *call);
/* The same, as a stage before anything new is stored. */
bool charge_for_storing(exchange *call);
/* False if its address has spent more than its share since the request was charged. */
bool exchange_check_debt(exchange *call);
/* Settles the charge for heavy work by adding the CPU time that it took. */
int64_t thread_cpu_us(void);
void exchange_settle(exchange *call, int64_t cpu_us);

/* Takes one of its address's places in the heavy queue, which are half of all; and gives it up. */
bool exchange_enter_queue(exchange *call);
void exchange_leave_queue(exchange *call);

/* Sets how much memory the request holds while it waits: for its client, or for a thread.
 * Fails only if it `may_refuse`. */
bool exchange_hold(exchange *call, size_t bytes, bool may_refuse);

/* Once there is an answer or an error: lets go of all else, and counts the answer. */
void exchange_finish_work(exchange *call);

/* The connection's thread: queues the answer or the problem. */
enum MHD_Result exchange_send(exchange *call);
/* Logs and counts it; exchange_send does so too. */
void exchange_record(const exchange *call);

#endif
