/* A request's life: admitted, received, handled where its work belongs, answered.
 * These are libmicrohttpd's callbacks, and `server` is the http_server. */
#ifndef SERVER_HTTP_DISPATCH_H
#define SERVER_HTTP_DISPATCH_H

#include "server/http/exchange.h"

void *dispatch_target(void *server, const char *target, struct MHD_Connection *link);
enum MHD_Result dispatch_request(void *server, struct MHD_Connection *link, const char *path,
                                 const char *method, const char *version, const char *piece,
                                 size_t *piece_size, void **context);
void dispatch_completed(void *server, struct MHD_Connection *link, void **context,
                        enum MHD_RequestTerminationCode reason);

#endif
