/* Who is asking, and what they may do. The exchange's thread. Faults go in its `error`. */
#ifndef SERVER_HTTP_ACCESS_H
#define SERVER_HTTP_ACCESS_H

#include "server/http/exchange.h"

/* The client's address: the socket's, or what the trusted proxies report. */
struct in6_addr access_address(const exchange *call);

/* Passes our own pages, the allowed origins, and clients that name no origin. */
bool access_check_origin(exchange *call);
bool access_check_key(exchange *call);
bool access_check_host(exchange *call, const run_record *run);

#endif
