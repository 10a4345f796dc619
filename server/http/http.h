/* The HTTP side of the server: the page, REST, and the hand-over of websockets. Main thread. */
#ifndef SERVER_HTTP_HTTP_H
#define SERVER_HTTP_HTTP_H

#include "server/stream/stream.h"

/* Accepted beyond --max-connections, only to be told that the server is full. */
enum { HTTP_SURPLUS_CONNECTIONS = 64 };

typedef struct http_server http_server;

/* Takes the listening socket, and borrows the rest. */
http_server *http_start(const services *shared, int listener, stream_server *streams,
                        problem *error);

/* Closes the connections that are too slow. Call about once a second. */
void http_close_overdue(http_server *server);

/* From now on /readyz, new streams and heavy work fail, and the stream server is left alone. */
void http_begin_stop(http_server *server);

/* Waits for the requests under way, and frees the server. */
void http_stop(http_server *server);

#endif
