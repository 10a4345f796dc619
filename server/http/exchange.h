/* One request and its answer. One thread at a time: its connection's, or the worker's that has it.
 *
 * A handler starts on the thread that its route names. Where it finds that the work does not belong
 * there, it returns what exchange_needs_heavy or exchange_needs_worker gave it and is run again,
 * from the start, on a worker. So it must change nothing before it asks. */
#ifndef SERVER_HTTP_EXCHANGE_H
#define SERVER_HTTP_EXCHANGE_H

#include "server/http/connections.h"
#include "server/http/http.h"
#include "server/http/metrics.h"
#include "server/http/rate_limit.h"
#include "server/workers.h"

#include <microhttpd.h>
#include <netinet/in.h>
#include <pthread.h>

/* A body or an answer up to this size does not count against --max-buffered-bytes. */
enum { SMALL_BYTES = 64 * 1024, PATH_ARGUMENT_SIZE = 128 };

typedef enum {
    ON_CONNECTION, /* never waits, and computes for a few milliseconds at most */
    ON_PROBE,      /* /readyz */
    ON_COMMAND,    /* hosts' commands, which queue behind nothing else */
    ON_WRITE,      /* new mazes and runs, which may wait for the store's lock */
    ON_QUICK,      /* reading the store, and light work */
    ON_HEAVY,
    PLACE_COUNT,
} place;

struct http_server {
    const settings *flags;
    store *database;
    server_cache *cache;
    char *public_url; /* with no slash at its end; or empty */
    struct MHD_Daemon *daemon;
    workers *pools[PLACE_COUNT]; /* none for ON_CONNECTION */
    connections *open;
    rate_limit *allowances;
    metrics *figures;
    pthread_key_t solver_memory;
    atomic_uint_least64_t buffered_bytes, under_way;
    atomic_bool stopping; /* takes no more streams or heavy work */
    atomic_bool closed;   /* takes no more requests */
    pthread_mutex_t streams_lock;
    stream_server *streams; /* NULL once stopping */
};

typedef struct exchange exchange;

enum {
    ROUTE_WRITES = 1,     /* changes the store, so other sites' pages may not call it */
    ROUTE_NEEDS_KEY = 2,  /* if the server has one */
    ROUTE_HOST = 4,       /* a host's command */
    ROUTE_PROBE = 8,      /* answered even when the server is full */
    ROUTE_ANY_QUERY = 16, /* the query is not the server's business */
    ROUTE_BARE_POST = 32, /* needs no body, unless a Content-Type announces one */
};

typedef struct route {
    const char *method;
    const char *pattern;            /* {id} is one segment, and {path} all the rest */
    bool (*handle)(exchange *call); /* false leaves the reason in `error` */
    place start;
    unsigned traits;
} route;

struct exchange {
    http_server *server;
    struct MHD_Connection *link;
    connection *peer;
    const route *route; /* NULL if none matched */
    const char *path;
    char argument[PATH_ARGUMENT_SIZE]; /* the {id} or {path} */
    struct in6_addr address;
    int64_t began_us;
    json_t *parameters;
    fields query;
    buffer body;
    uint64_t received; /* of the body, whether kept or not */
    size_t buffered;   /* its share of the server's buffered_bytes */
    place place;
    place wanted_place; /* another than `place` if the handler asks to move */
    bool is_head, dispatched, charged;

    problem error;
    unsigned retry_seconds;
    unsigned status;
    const char *media_type; /* static */
    buffer out;
    struct MHD_Response *response; /* in place of `out` */
    buffer headers;                /* name, NUL, value, NUL, and so on */
    bool upgrading;
    stream_request upgrade;
};

/* A request header, or NULL. */
const char *exchange_header(const exchange *call, const char *name);
void exchange_add_header(exchange *call, const char *name, const char *value);

/* Answers with a document, and releases it. Returns true. */
bool exchange_answer(exchange *call, json_t *document);

/* Sets 201, and where the new member of a collection is. */
void exchange_created(exchange *call, const char *collection, const char *id);

/* True on a heavy worker. Elsewhere false, which the handler must return. */
bool exchange_needs_heavy(exchange *call);
/* The same for any thread that may wait for the store. */
bool exchange_needs_worker(exchange *call);

/* Returns false. */
bool exchange_refuse_stopping(exchange *call);

/* Hosts have one apart, so that a hall at the same address cannot use up the lecturer's. */
rate_account exchange_account(const exchange *call);

/* Counts the request as costly, once. False if its address has had its share. */
bool exchange_charge(exchange *call);
/* False if its address has spent more than its share since the request was charged. */
bool exchange_check_debt(exchange *call);
/* Settles the charge for heavy work by the CPU time that it took. */
void exchange_settle(exchange *call, int64_t cpu_us);

/* Takes one of its address's places in the heavy queue, which are half of all; and gives it up. */
bool exchange_enter_queue(exchange *call);
void exchange_leave_queue(exchange *call);

/* Sets how much of --max-buffered-bytes the request holds. Fails only if it `may_refuse`. */
bool exchange_hold(exchange *call, size_t bytes, bool may_refuse);

/* The connection's thread: queues the answer or the problem. */
enum MHD_Result exchange_send(exchange *call);
/* Logs and counts it; exchange_send does so too. */
void exchange_record(const exchange *call);

#endif
